// What the scripts of a table's page and of its lobby all need to know about the page.

export const { body } = document;
/** The address of the page's table. */
export const home = `/tables/${body.dataset.table}`;
export const byId = (id) => document.getElementById(id);
