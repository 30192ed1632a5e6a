// Node can import boardgame.io's parts only by file, and those files come without their types.
declare module "boardgame.io/dist/cjs/client.js" {
  export * from "boardgame.io/dist/types/packages/client.js";
}
declare module "boardgame.io/dist/cjs/core.js" {
  export * from "boardgame.io/dist/types/packages/core.js";
}
declare module "boardgame.io/dist/cjs/multiplayer.js" {
  export * from "boardgame.io/dist/types/packages/multiplayer.js";
}
declare module "boardgame.io/dist/cjs/server.js" {
  export * from "boardgame.io/dist/types/packages/server.js";
}
