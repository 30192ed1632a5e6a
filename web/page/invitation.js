// The link to this table, and its QR code. Both follow the server's address.

import { button, h, input } from "./dom.js";
import { fill } from "./fill.js";
import { isThisMachine } from "./link/link.js";
import { qrCode } from "./qr.js";
import { referenceTo, session } from "./session.js";
import { showSheet } from "./sheet.js";

/** The page's address for other devices: this one's own way in, unless that is of no use to them. */
const home = () => {
  const isOwnWayGood = session.link.origin === location.origin && !isThisMachine(location.hostname);
  return (!isOwnWayGood && session.pageAt) || `${location.origin}/`;
};

/** @type {(table: Wire.TableInfo) => string} */
export const linkTo = (table) => `${home()}#table=${referenceTo(table).value}`;

/** None where only this machine could follow it. @type {(link: string) => Child} */
export const qrCodeFor = (link) => !isThisMachine(new URL(link).hostname) && qrCode(link);

/** @type {(table: Wire.TableInfo) => Words} */
const invitation = (table) => {
  const value = linkTo(table);
  const link = input({ value, readonly: true, "aria-label": "Link to this table" });
  const copy = button("Copy", () => {
    link.select();
    // navigator.clipboard does not exist on a plain-http page.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  return [
    qrCodeFor(value) || h("p.empty", {}, "This link works only on this machine."),
    h("div.row", {}, link, copy),
    h("p.empty", {}, "At a terminal, type ", h("code", {}, `join ${referenceTo(table).value}`)),
  ];
};

/** @param {HTMLElement} body */
const draw = (body) => {
  const { table } = session;
  if (table) fill(body, linkTo(table), () => invitation(table));
};

export const showInvitation = () => showSheet({ title: "Invite", draw });
