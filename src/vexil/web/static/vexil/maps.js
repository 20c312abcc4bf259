// Choosing a file is enough to start a map from it.
document.addEventListener("change", (event) => {
  if (event.target.files?.length) event.target.form.requestSubmit();
});
