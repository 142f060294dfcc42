// Steps through a metadata tree, and opens a matrix's races in place. Pages read without it.
(() => {
  "use strict";

  function step(tree) {
    const controls = tree.querySelector(".tree-controls");
    if (!controls) return;
    const frames = [...tree.querySelectorAll(".tree-frame")];
    const earlier = controls.querySelector(".tree-earlier");
    const later = controls.querySelector(".tree-later");
    const scroller = index => frames[index].querySelector(".drawing-scroll");
    let shown = frames.length - 1;

    function show(index) {
      if (!frames[index]) return;
      const left = scroller(shown).scrollLeft;
      shown = index;
      frames.forEach((frame, i) => (frame.hidden = i !== shown));
      scroller(shown).scrollLeft = left;
      // A button that was really disabled would lose the keyboard's focus.
      earlier.setAttribute("aria-disabled", shown === 0);
      later.setAttribute("aria-disabled", shown === frames.length - 1);
      controls.querySelector(".tree-status").textContent = `Change ${shown + 1} of ${frames.length}`;
    }

    earlier.addEventListener("click", () => show(shown - 1));
    later.addEventListener("click", () => show(shown + 1));
    show(shown);
    controls.hidden = false;
  }

  function openInPlace(matrix) {
    const cells = [...matrix.querySelectorAll("td a")];
    const raceOf = cell => document.getElementById(cell.hash.slice(1));

    function open(chosen) {
      for (const cell of cells) {
        cell.setAttribute("aria-expanded", cell === chosen);
        raceOf(cell).classList.toggle("open", cell === chosen);
      }
    }

    for (const cell of cells) {
      cell.setAttribute("aria-controls", raceOf(cell).id);
      cell.addEventListener("click", event => {
        event.preventDefault();
        open(raceOf(cell).classList.contains("open") ? null : cell);
      });
    }
    open(cells.find(cell => cell.hash === location.hash));
    matrix.classList.add("scripted");
  }

  document.querySelectorAll(".drawing.tree").forEach(step);
  document.querySelectorAll(".drawing.matrix").forEach(openInPlace);
})();
