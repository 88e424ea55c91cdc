// Stands in for react-devtools-core, which Ink imports but uses only under DEV=true.
export default { initialize(): void {}, connectToDevTools(): void {} };
