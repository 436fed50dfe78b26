"""Records the README's animation from the real page: `python -m tools.animation`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from tools.harness import lab_on_a_laptop

TARGET = Path(__file__).parents[1] / "docs" / "lab.webp"
FRAME_MS, HOLD_MS = 110, 1200


def record(page: Page, data: str, epochs: int, frames: int) -> list[Image.Image]:
    """Stops for each frame, so that they are evenly spaced however slow screenshots are."""
    page.get_by_role("radio", name=data, exact=True).click()
    page.wait_for_timeout(500)
    pictures: list[Image.Image] = []
    for epoch in range(0, epochs + 1, epochs // frames):
        page.locator('[data-setting="stop.epochs"]').fill(str(epoch))
        page.keyboard.press("Tab")
        if epoch:
            page.evaluate("document.getElementById('play').click()")
        page.wait_for_function(f"() => document.getElementById('epoch').textContent === '{epoch}'")
        page.evaluate("document.activeElement.blur()")
        page.mouse.move(700, 20)
        page.wait_for_timeout(350)
        pictures.append(Image.open(io.BytesIO(page.screenshot())))
    return pictures


def main() -> None:
    with lab_on_a_laptop() as page:
        page.wait_for_selector("#curves .main-svg")
        scenes = [record(page, "XOR", 300, 20), record(page, "Spiral", 320, 20)]
    first, *rest = (picture for scene in scenes for picture in scene)
    durations = [time for scene in scenes for time in [FRAME_MS] * (len(scene) - 1) + [HOLD_MS]]
    first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0, quality=70)


if __name__ == "__main__":
    main()
