// Offers to carry on in a window of its own, signed in as in this frame.
async function openWindow(form) {
  form.elements.ticket.value = await (await fetch("/lti/ticket", { method: "POST" })).json();
  form.submit();
}

const form = document.createElement("form");
Object.assign(form, { method: "post", action: "/lti/window", target: "_blank" });
form.innerHTML = `<div class="notice warn"><div class="row">
  <p>Your browser does not let mlkata save drafts inside this page.</p>
  <button class="button small">Open in a new window</button>
  <input type="hidden" name="ticket"><input type="hidden" name="page">
</div></div>`;
form.elements.page.value = location.pathname;
form.addEventListener("submit", (event) => {
  event.preventDefault();
  openWindow(form);
});
document.querySelector(".site-header").before(form);
