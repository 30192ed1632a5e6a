// Numeric message types and raw byte payloads: the cheapest encoding that Colyseus offers.
export const DEALT = 0; // server to one client: [seat, ...cards]
export const PASS = 1; // client to server: [hand index]
export const SWITCHED = 2; // server to the table: [from, to, card]
