// Builds pkg/studio.

export async function buildStudio() {}
