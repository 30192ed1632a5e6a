// The server writes this module from its list of games: see src/catalogue.rs.

export const games: Record<
  Wire.Kind,
  {
    title: string;
    summary: string;
    /** A paragraph at a time. */
    rules: string[];
    /** How many can play. */
    fewest: number;
    most: number;
    hasBots: boolean;
    module: GameModule;
  }
>;
/** Of the protocol. */
export const version: number;
export const schema: Record<string, import("./link/codec.js").Shape>;
/** The `.local` name that the server announces, with the page's port. */
export const announced: string | null;
