// A part of a page, found by CSS and by its text. It is looked for anew on each use, because the
// pages draw a view again when the address changes.

/** Runs in the page. Each step looks inside what the last one found. */
function search(steps) {
  return steps.reduce(
    (roots, { selector, source, flags, at }) => {
      if (!selector) return roots.slice(at, at + 1 || undefined);
      const found = new Set(roots.flatMap((root) => [...root.querySelectorAll(selector)]));
      const wanted = new RegExp(source, flags);
      return [...found].filter((element) => wanted.test(element.textContent));
    },
    [document],
  );
}

export class Part {
  constructor(page, steps = []) {
    this.page = page;
    this.steps = steps;
  }

  /** `text` is a pattern, or a string that the element's text holds. */
  find(selector, text = '') {
    const { source, flags } =
      text instanceof RegExp ? text : new RegExp(text.replace(/[^\w\s]/g, '\\$&'));
    return new Part(this.page, [...this.steps, { selector, source, flags }]);
  }

  /** -1 is the last. */
  at(at) {
    return new Part(this.page, [...this.steps, { at }]);
  }

  /** Calls the function in the page with all that match now. */
  withAll(use) {
    return this.page.evaluate(`(${use})((${search})(${JSON.stringify(this.steps)}))`);
  }

  count() {
    return this.withAll((all) => all.length);
  }

  texts() {
    return this.withAll((all) => all.map((element) => element.innerText ?? element.textContent));
  }

  /** Waits until exactly one element matches and is laid out, and returns its handle. */
  async one() {
    const steps = JSON.stringify(this.steps);
    const only = (all) => all.length === 1 && all[0].getClientRects().length > 0 && all[0];
    try {
      return await this.page.waitForFunction(`(${only})((${search})(${steps}))`);
    } catch (cause) {
      throw new Error(`${await this.count()} elements match ${steps}; one must show`, { cause });
    }
  }

  async with(use, ...values) {
    return (await this.one()).evaluate(use, ...values);
  }

  text() {
    return this.with((element) => element.innerText ?? element.textContent);
  }

  /** Acts as a user, and waits for the frame that shows the result. */
  async act(action) {
    await action(await this.one());
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => setTimeout(done))),
    );
  }

  click() {
    return this.act(async (element) => {
      await element.evaluate((node) => node.scrollIntoView({ block: 'center', inline: 'center' }));
      await element.click();
    });
  }

  press(key) {
    return this.act((element) => element.press(key));
  }

  /** Types into, or chooses in, the control with that label. */
  set(label, value) {
    return this.find('label', new RegExp(`^${label}`))
      .find('input, select')
      .act(async (control) => {
        if (await control.evaluate((node) => node.options !== undefined))
          return control.select(value);
        await control.evaluate((node) => node.select());
        return control.type(value);
      });
  }
}
