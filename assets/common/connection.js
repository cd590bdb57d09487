// Whether the browser can reach the server. While it cannot, Streamlit drops whatever a component sends.
//
// Streamlit does not tell components, so we read an attribute that it keeps for its own tests. This is the only
// script that relies on Streamlit's insides, and the browser test of a dropped connection fails if they change.

const ATTRIBUTE = "data-test-connection-state";

export function isConnected() {
  return document.querySelector(`[${ATTRIBUTE}]`)?.getAttribute(ATTRIBUTE) === "CONNECTED";
}

/** Call `listener` whenever the connection is lost or comes back. */
export function onConnectionChange(listener) {
  new MutationObserver(listener).observe(document.body, { subtree: true, attributeFilter: [ATTRIBUTE] });
}
