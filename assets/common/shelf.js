// Texts that stay in this person's browser, each under a name. They outlast a refresh and a restart of the server.
//
// They are kept in IndexedDB, since localStorage holds only about 5 MB. Each function fails if the browser refuses.

const DATABASE = "regkern";
const TABLE = "shelf";

function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

let database = null;

/** Make one request of the table, and give its result once it is safely done. */
async function transact(mode, makeRequest) {
  database ??= openDatabase();
  const transaction = (await database).transaction(TABLE, mode);
  const request = makeRequest(transaction.objectStore(TABLE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export function keep(name, text) {
  return transact("readwrite", (table) => table.put(text, name));
}

/** The text kept under `name`, or `undefined` if there is none. */
export function fetchKept(name) {
  return transact("readonly", (table) => table.get(name));
}

export function forget(name) {
  return transact("readwrite", (table) => table.delete(name));
}
