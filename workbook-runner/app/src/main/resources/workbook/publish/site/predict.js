// Turns a prediction's options into buttons. Choosing one gives the verdict and opens the answer.
(() => {
  "use strict";
  /** @type {(index: number) => string} */
  const letter = (index) => String.fromCharCode(65 + index);

  /**
   * @template {keyof HTMLElementTagNameMap} Name
   * @param {Name} name
   * @param {string} className
   * @param {(Node | string)[]} children
   */
  function element(name, className, ...children) {
    const made = document.createElement(name);
    made.className = className;
    made.append(...children);
    return made;
  }

  /**
   * The answer stands after the code that the question is about.
   * @param {Element} question
   */
  function answerTo(question) {
    return [...document.querySelectorAll("details.answer")].find(
      (answer) => question.compareDocumentPosition(answer) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
  }

  /** @type {(item: Element, index: number) => HTMLButtonElement} */
  function optionButton(item, index) {
    // A link cannot stand inside a button.
    for (const link of item.querySelectorAll("a")) link.replaceWith(...link.childNodes);
    const words = item.querySelector("p");
    if (!words) throw new Error(`Option ${letter(index)} has no text`);
    const button = element("button", "option", element("span", "letter", letter(index)), " ");
    button.type = "button";
    button.append(element("span", "", ...words.childNodes));
    words.replaceWith(button);
    return button;
  }

  for (const options of document.querySelectorAll(".predict .options[class*=right-]")) {
    const digits = options.className.match(/\bright-(\d+)/)?.[1];
    if (!digits) throw new Error("A prediction has no right option");
    const right = Number(digits);
    const buttons = [...options.querySelectorAll(":scope > ol > li")].map(optionButton);
    const verdict = element("p", "verdict");
    verdict.setAttribute("role", "status");
    options.classList.add("answerable");
    options.after(verdict);

    /** @param {number} chosen */
    const choose = (chosen) => {
      if (verdict.textContent) return;
      const mark = chosen === right ? "right" : "wrong";
      for (const button of buttons) button.setAttribute("aria-disabled", "true");
      buttons[right].classList.add("right");
      buttons[chosen].classList.add(mark);
      verdict.classList.add(mark);
      const judged = chosen === right ? "Right." : `Not quite: the answer is ${letter(right)}.`;
      verdict.textContent = `${judged} Below the code is what happened, and why.`;
      const answer = answerTo(options);
      if (answer instanceof HTMLDetailsElement) answer.open = true;
    };
    for (const [index, button] of buttons.entries()) {
      button.addEventListener("click", () => choose(index));
    }
  }
})();
