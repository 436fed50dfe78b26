"""The lab page as a student uses it."""

from playwright.sync_api import expect

STATE = "const { state } = await import(new URL('static/js/store.js', document.baseURI))"


class Lab:
    def __init__(self, page):
        self.page = page
        expect(page.locator("#train-loss")).not_to_have_text("–")

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def state(self, expression):
        return self.page.evaluate(f"async () => {{ {STATE}; return {expression}; }}")

    def wait(self, condition="true"):
        """Until the page shows the answer to everything that it has asked, and the condition holds."""
        self.page.evaluate(f"""async () => {{ {STATE};
            const paint = () => new Promise(requestAnimationFrame);
            const deadline = Date.now() + 30000;
            await paint();
            while (!(state.current && state.frame.replaying_to === null && ({condition}))) {{
                if (Date.now() > deadline) throw new Error("timed out");
                await paint();
            }}
            await paint();
        }}""")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.wait()

    def choose(self, name):
        self.page.get_by_role("radio", name=name, exact=True).click()
        self.wait()

    def preset(self, name):
        self.press("Gallery")
        self[f"[data-preset={name}]"].click()
        self.wait()

    def unfold(self):
        self.page.evaluate(
            "() => document.querySelectorAll('.settings details').forEach((d) => { d.open = true; })"
        )

    def type(self, setting, value):
        self.unfold()
        box = self[f'input.number[data-setting="{setting}"]']
        box.fill(str(value))
        box.press("Enter")
        box.blur()
        self.wait()

    def train(self, epochs):
        self.type("stop.epochs", epochs)
        self["#speed"].press("End")
        self.press("Play")
        self.wait("!state.frame.playing")

    def set_neuron(self, column, unit, *values):
        self[f"#neuron-{column}-{unit}"].click()
        self.wait()
        for box, value in zip(self["#editor input"].all(), values, strict=True):
            box.fill(str(value))
        self.page.keyboard.press("Enter")
        self.wait()
        expect(self["#editor"]).to_be_hidden()

    def pixels(self, canvas):
        return self[canvas].evaluate("(canvas) => canvas.toDataURL()")

    def spot(self, u, v):
        """Where these plot coordinates are in the window."""
        return self.page.evaluate(f"""async () => {{ {STATE};
            const {{ Axes }} = await import(new URL('static/js/drawing/axes.js', document.baseURI));
            const box = document.getElementById("boundary").getBoundingClientRect();
            const axes = new Axes(box.width, box.height, state.plot.u_range, state.plot.v_range);
            const [x, y] = axes.pixel({u}, {v});
            return [box.left + x, box.top + y];
        }}""")

    def drag(self, start, end):
        self.page.mouse.move(*self.spot(*start))
        self.page.mouse.down()
        self.wait()
        self.page.mouse.move(*self.spot(*end), steps=4)
        self.page.mouse.up()
        self.wait()

    def chart(self, selector, expression="chart.data.map((trace) => [...trace.y])"):
        expect(self[f"{selector} .main-svg"].first).to_be_visible()
        return self[selector].evaluate(f"(chart) => {expression}")

    def rows_right(self):
        return self['#truth-rows [data-right="true"]'].count()

    def link(self):
        if not self["#share"].is_visible():
            self["#share-button"].click()
        expect(self["#share-text"]).not_to_have_value("")
        return self["#share-text"].input_value()
