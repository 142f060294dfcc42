// Turns a prediction's options into buttons. Choosing one gives the verdict and opens the answer.
(() => {
  "use strict";
  const letter = (index) => String.fromCharCode(65 + index);

  function element(name, className, ...children) {
    const made = document.createElement(name);
    made.className = className;
    made.append(...children);
    return made;
  }

  /** The answer stands after the code that the question is about. */
  function answerTo(question) {
    return [...document.querySelectorAll("details.answer")].find(
      (answer) => question.compareDocumentPosition(answer) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
  }

  function optionButton(item, index) {
    // A link cannot stand inside a button.
    item.querySelectorAll("a").forEach((link) => link.replaceWith(...link.childNodes));
    const words = item.querySelector("p");
    const button = element("button", "option", element("span", "letter", letter(index)), " ");
    button.type = "button";
    button.append(element("span", "", ...words.childNodes));
    words.replaceWith(button);
    return button;
  }

  for (const options of document.querySelectorAll(".predict .options[class*=right-]")) {
    const right = Number(options.className.match(/\bright-(\d+)/)[1]);
    const buttons = [...options.querySelectorAll(":scope > ol > li")].map(optionButton);
    const verdict = element("p", "verdict");
    verdict.setAttribute("role", "status");
    options.classList.add("answerable");
    options.after(verdict);

    const choose = (chosen) => {
      if (verdict.textContent) return;
      const mark = chosen === right ? "right" : "wrong";
      buttons.forEach((button) => button.setAttribute("aria-disabled", true));
      buttons[right].classList.add("right");
      buttons[chosen].classList.add(mark);
      verdict.classList.add(mark);
      verdict.textContent =
        (chosen === right ? "Right." : `Not quite: the answer is ${letter(right)}.`) +
        " Below the code is what happened, and why.";
      answerTo(options).open = true;
    };
    buttons.forEach((button, index) => button.addEventListener("click", () => choose(index)));
  }
})();
