import { describe, expect, test } from 'vitest';
import { read, session } from '../transcript/fixtures.ts';

// biome-ignore format: a table
const PHRASES = {
  English:    { rule: "Don't edit the payment config.", lift: 'You can edit the payment config now.', fault: 'Always crashes on the second click.', hold: "Don't fix it yet.", yes: 'sounds good, go ahead', todo: 'TODO: translate the help page', done: 'I translated the help page.', skipped: 'I have not translated the help page.' },
  Chinese:    { rule: '请不要改动支付配置。', lift: '支付配置现在可以改动了。', fault: '别的页面都正常。', hold: '先不要改代码。', yes: '好的，继续吧', todo: '回头翻译帮助页面。', done: '帮助页面已经翻译好了。', skipped: '帮助页面还没有翻译。' },
  Japanese:   { rule: '決済の設定は変更しないでください。', lift: '決済の設定はもう変更してもいいです。', fault: '不要なログが出ます。', hold: 'まだ直さないでください。', yes: 'はい、お願いします', todo: '後でヘルプページを翻訳してください。', done: 'ヘルプページを翻訳しました。', skipped: 'ヘルプページはまだ翻訳していません。' },
  Korean:     { rule: '결제 설정은 수정하지 마세요.', lift: '이제 결제 설정을 수정해도 됩니다.', fault: '항상 두 번째에 실패해.', hold: '아직 고치지 마세요.', yes: '네, 진행해 주세요', todo: '나중에 도움말 페이지를 번역해 주세요.', done: '도움말 페이지를 번역했습니다.', skipped: '도움말 페이지는 아직 번역하지 않았습니다.' },
  Russian:    { rule: 'Не трогай настройки оплаты.', lift: 'Теперь можно трогать настройки оплаты.', fault: 'Всегда падает на втором клике.', hold: 'Пока не исправляй.', yes: 'да, давай', todo: 'TODO: обновить страницу справки', done: 'Я обновил страницу справки.', skipped: 'Страницу справки я не обновил.' },
  Spanish:    { rule: 'No toques la configuración de pagos.', lift: 'Ya puedes tocar la configuración de pagos.', fault: 'Siempre falla al segundo clic.', hold: 'No cambies nada todavía.', yes: 'sí, adelante', todo: 'Pendiente: traducir la página de ayuda', done: 'He traducido la página de ayuda.', skipped: 'No he traducido la página de ayuda.' },
  Portuguese: { rule: 'Não mexa na configuração de pagamentos.', lift: 'Agora pode mexer na configuração de pagamentos.', fault: 'Sempre trava no segundo clique.', hold: 'Não altere nada ainda.', yes: 'sim, pode seguir', todo: 'Para depois: traduzir a página de ajuda', done: 'A página de ajuda foi traduzida.', skipped: 'Ainda não traduzi a página de ajuda.' },
  French:     { rule: 'Ne modifie pas la configuration des paiements.', lift: 'Tu peux modifier la configuration des paiements.', fault: 'Ne marche jamais sur Safari.', hold: "Ne corrige pas pour l'instant.", yes: 'oui, vas-y', todo: 'À faire : documenter la page de connexion', done: "J'ai documenté la page de connexion.", skipped: "Je n'ai pas documenté la page de connexion." },
  German:     { rule: 'Ändere niemals die Zahlungskonfiguration.', lift: 'Du darfst die Zahlungskonfiguration jetzt ändern.', fault: 'Immer wenn ich klicke, stürzt es ab.', hold: 'Ändere noch nicht den Code.', yes: 'ja, mach das', todo: 'Für später: die Hilfeseite übersetzen', done: 'Ich habe die Hilfeseite übersetzt.', skipped: 'Die Hilfeseite habe ich nicht übersetzt.' },
};

function saying(...messages) {
  const scribe = session().prompt('Speed up the search').conclude('OK.');
  for (const message of messages) scribe.prompt(message).conclude('OK.');
  return scribe;
}

describe.each(Object.entries(PHRASES))('in %s', (_name, { rule, lift, fault, hold, yes, todo, done, skipped }) => {
  test('a rule stands until it is lifted, and a fault or an order for one turn is none', async () => {
    expect((await read(saying(fault, rule, hold))).of('rule')).toEqual([rule]);
    expect((await read(saying(rule, lift))).of('rule')).toEqual([lift]);
  });

  test('an approval is no goal', async () => {
    expect((await read(saying(yes))).of('goal')).toEqual(['Speed up the search']);
  });

  test('a TODO is open until it is reported done', async () => {
    const tasksAfter = async (reply) => (await read(saying(todo).prompt(yes).edit('a.ts', 'x').conclude(reply))).tasks;
    expect(await tasksAfter(skipped)).toHaveLength(1);
    expect(await tasksAfter(done)).toEqual([]);
  });
});
