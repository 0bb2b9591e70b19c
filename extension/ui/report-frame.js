addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  // Unlike innerHTML, this runs the report's own script.
  document.open();
  document.write(data);
  document.close();
});
