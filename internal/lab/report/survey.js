const byId = id => document.getElementById(id);
const resources = [...byId("survey").tBodies];
function filter() {
  const words = byId("words").value.toLowerCase().split(/\s+/), result = byId("result").value, verdict = byId("verdict").value;
  const cell = "td" + (result ? `[data-result=${result}]` : "") + (verdict ? `[data-verdict=${verdict}]` : "");
  for (const r of resources) {
    r.hidden = !r.querySelector(cell) || !words.every(word => r.textContent.toLowerCase().includes(word));
  }
  byId("count").value = resources.filter(r => !r.hidden).length + " of " + resources.length;
}
document.addEventListener("input", filter);
byId("survey").addEventListener("click", ({target}) => {
  if (target.tagName === "BUTTON") {
    const reason = target.closest("tbody").querySelector(`[data-of=${target.parentNode.dataset.result}]`);
    reason.hidden = !reason.hidden;
    target.ariaExpanded = !reason.hidden;
  }
});
filter();
