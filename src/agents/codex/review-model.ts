/** Codex reviews approvals in threads of their own, which only the model's name tells from a user's. */
export function isReviewModel(model: string): boolean {
  return /(?<!p)review|guardian/.test(model);
}
