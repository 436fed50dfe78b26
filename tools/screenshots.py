"""Takes the manual's pictures from the real page, on a made-up table: `python -m tools.screenshots`."""

import io
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import Locator

from tools.harness import lab_on_a_laptop

DOCS = Path(__file__).parents[1] / "docs"
REGIONS = {"NA": 30_000, "EU": 55_000, "AS": 0}


def houses() -> bytes:
    random, lines = Random(0), ["ID,Sold on,Region,Area,Rooms,Garden,Price"]
    for number in range(240):
        area, garden, region = random.randint(45, 220), random.randint(0, 60), random.choice(list(REGIONS))
        rooms = random.choice(["1", "2", "3", "4+"])
        price = 40_000 + 1900 * area + 700 * garden + REGIONS[region] + random.gauss(0, 15_000)
        lines.append(
            f'{number + 1},{number % 28 + 1}-Mar-24,{region},{area} m²,{rooms},{garden}%,"${price:,.0f}"'
        )
    return "\n".join(lines).encode()


def save(part: Locator, name: str) -> None:
    part.page.mouse.move(0, 0)
    part.page.wait_for_timeout(500)
    Image.open(io.BytesIO(part.screenshot())).save(DOCS / f"{name}.webp", quality=85)


def main() -> None:
    with lab_on_a_laptop() as page:
        page.locator("#own-data").click()
        page.locator("#upload-file").set_input_files(
            {"name": "houses.csv", "mimeType": "", "buffer": houses()}
        )
        page.wait_for_selector("#upload-use:enabled")
        save(page.locator("#upload"), "upload")
        page.locator("#upload-use").click()
        page.wait_for_selector("#r2:visible")
        page.locator("#play").click()
        page.wait_for_selector("#ending:visible")
        page.locator("[data-tab=predict]").click()
        page.locator("#predict-entries").get_by_label("Area").fill("120")
        save(page.locator(".inspector"), "predict")


if __name__ == "__main__":
    main()
