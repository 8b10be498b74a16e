// Tells the test's server what the user saved or confirmed. The request is synchronous, so reports arrive in order, and
// before the app shows the result.
globalThis.report = (event, values = {}) => {
  const request = new XMLHttpRequest();
  request.open("POST", "/events", false);
  request.send(JSON.stringify({ event, ...values }));
};
