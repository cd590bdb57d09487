import re
from pathlib import Path

from playwright.sync_api import expect

from pages.ui.figures.lesson.export import web_page
from pages.ui.figures.lesson.reading import main_lesson, read_lesson

# Everything that is drawn but lies outside the window, or outside a box that would cut it off or scroll it.
OUT_OF_VIEW = """() => {
    const main = document.querySelector("[data-testid=stMain]");
    const boxes = [main, ...main.querySelectorAll(".words, .figure, .column, .sheet, .why")];
    const cut = boxes.filter(box => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2);
    const outside = [...main.querySelectorAll("button, p, svg.automaton, canvas")].filter(part => {
        const box = part.getBoundingClientRect();
        return box.height > 0 && (box.bottom > innerHeight + 1 || box.right > innerWidth + 1 || box.top < 0);
    });
    return [...cut, ...outside].map(part => part.className.toString() || part.textContent);
}"""


def touch_a_control(app):
    controls = app.main.locator(".st-key-scene-controls, [class*=st-key-hands-on]")
    controls.get_by_role("slider").or_(controls.locator("input")).first.focus()


def test_a_clicker_goes_through_the_whole_lesson_with_nothing_out_of_view(visit):
    app = visit("lesson", width=1280, height=720).press("Present")
    slide = app.main.locator(".slide")
    expect(app.page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(app.page.get_by_test_id("stHeader")).to_be_hidden()
    for scene in main_lesson().scenes:
        expect(slide).to_have_attribute("data-scene", scene.id)
        if scene.question:
            expect(slide.locator(".verdict-of-scene")).to_have_count(0)
            expect(slide.locator(".figure > *").first).to_have_count(1 if scene.before else 0)
            assert app.page.evaluate(OUT_OF_VIEW) == [], scene.id
            app.page.keyboard.press("PageDown")
            expect(slide.locator(".verdict-of-scene")).to_contain_text("The answer is", timeout=90_000)
        expect(app.settle().main.locator("svg:visible, canvas:visible, table").first).to_be_visible()
        assert app.page.evaluate(OUT_OF_VIEW) == [], scene.id
        touch_a_control(app)
        app.page.keyboard.press("PageDown")
    # No slider moved: the link has notes only of the answers.
    assert all(note.endswith(".guess=0") for note in app.settle().query["lesson.notes"].split("&"))
    expect(app.press("Link").page.get_by_role("dialog")).to_contain_text("lesson.scene=")
    expect(app.page.get_by_role("dialog")).not_to_contain_text("present=")


def test_the_editor_follows_the_pointer_on_a_page_that_present_has_shrunk(visit):
    app = visit("target?present=1", width=1280, height=720)
    app.page.add_style_tag(content="[data-testid=stMainBlockContainer] { --shrunk: 0.7 !important; }")
    app.settle().page.mouse.dblclick(200, 330)
    box = app.settle().main.get_by_text("q3", exact=True).filter(visible=True).first.bounding_box()
    assert abs(box["x"] + box["width"] / 2 - 200) < 15 and abs(box["y"] + box["height"] / 2 - 330) < 15


def test_a_scene_is_answered_moved_and_opened_in_the_app(visit):
    app = visit("lesson?lesson.scene=hyperplane&T=77&pin=T%3D5", width=390, height=800)
    app.main.get_by_role("button", name="No better than chance").click()
    expect(app.main).to_contain_text("“No better than chance” is wrong. The answer is “Yes, all of them”.")
    expect(app.main.locator("nav.below")).to_be_visible()
    app.settle().slide("scene-hyperplane-T", -1)
    expect(app.main).to_contain_text("500 dimensions")
    assert app.query["T"] == "77"
    saved = app.download(app.main.get_by_role("button", name="SVG")).decode()
    assert saved.startswith("<svg") and "T: 500" in saved

    expect(app.press("Open in the app").main).to_contain_text("500 dimensions")
    assert "/kernel" in app.page.url and app.query["T"] == "500" and "T=5&" in app.query["pin"]
    assert "T: 500" in app.download(app.main.get_by_role("button", name="SVG").last).decode()


def add_this_view(app, title, text=""):
    dialog = app.press("Add to lesson").page.get_by_role("dialog")
    dialog.get_by_label("Title").fill(title)
    dialog.get_by_role("textbox", name="Text").fill(text)
    dialog.get_by_role("button", name="Add the scene").click()
    expect(dialog).to_contain_text("Your lesson now has")
    app.page.keyboard.press("Escape")


def open_from_disk(browser, path):
    page = browser.new_context(offline=True, viewport={"width": 1366, "height": 768}).new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on(
        "request", lambda request: request.url.startswith(("file:", "data:", "blob:")) or faults.append(request.url)
    )
    page.goto(path.as_uri())
    return page, faults


def test_a_lesson_is_built_in_the_app_and_taken_home(visit, browser, server, tmp_path):
    app = visit("?divisor=5")
    add_this_view(app, "Five", r"Half is $\frac12$. <b>Not bold</b>")
    add_this_view(app.go("Target"), "The language")
    app.page.goto(f"{server}/kernel?kernel.view=sample")  # A new visit, as after a refresh.
    add_this_view(app.settle(), "The cut")

    app.go("Lesson").choose("lesson.which", "Edit my lesson")
    app.widget("scene-row-2").get_by_role("button", name="Up").click()
    expect(app.widget("scene-row-1")).to_contain_text("The language")
    app.settle().widget("scene-row-3").get_by_role("button", name="Edit").click()
    dialog = app.page.get_by_role("dialog")
    dialog.get_by_role("textbox", name="Question").fill("Is there a cut?")
    dialog.get_by_role("button", name="Keep the changes").click()
    expect(dialog).to_be_hidden()
    app.settle().page.reload()
    expect(app.widget("scene-row-1")).to_contain_text("The language")
    saved = app.download(app.settle().main.get_by_role("button", name="Save the lesson's file"))
    scenes = read_lesson(saved.decode()).scenes
    assert [(scene.page, scene.question) for scene in scenes] == [
        ("target", ""),
        ("learn", ""),
        ("kernel", "Is there a cut?"),
    ]

    upload = app.main.locator("input[type=file]")
    upload.set_input_files({"name": "a.toml", "mimeType": "text/plain", "buffer": saved + b"figure = 'none'"})
    expect(app.main).to_contain_text("Scene 3 ('The cut'): There is no figure 'none'")
    upload.set_input_files({"name": "a.toml", "mimeType": "text/plain", "buffer": saved.replace(b"Five", b"Fifths")})
    expect(app.widget("scene-row-2")).to_contain_text("Fifths")

    # Undo takes back one step, even if that step was made on another page.
    add_this_view(app.settle().go("Target"), "One too many")
    expect(app.go("Lesson").widget("scene-row-4")).to_contain_text("One too many")
    expect(app.press("Undo").widget("scene-row-4")).to_have_count(0)
    expect(app.widget("scene-row-2")).to_contain_text("Fifths")

    handout = tmp_path / "lesson.html"
    handout.write_bytes(
        app.download(app.settle().press("Save as page").page.get_by_role("button", name="Save the page"))
    )
    page, faults = open_from_disk(browser, handout)
    first, second, third = (page.locator(".slide").nth(index) for index in range(3))
    expect(first.locator("svg.automaton")).to_be_visible()
    expect(second.locator("mfrac")).to_be_visible()
    expect(second).to_contain_text("<b>Not bold</b>")
    expect(second.locator(".settings")).to_contain_text("Divisor: 5")
    second.get_by_role("button", name="Play").click()
    expect(second.locator("output")).to_contain_text("generation")
    third.get_by_role("button", name="Show the answer").click()
    expect(third.locator(".js-plotly-plot .points path").first).to_be_visible()
    with page.expect_download() as started:
        third.get_by_role("button", name="SVG").last.click()
    assert "Seed: 0" in Path(started.value.path()).read_text(encoding="utf-8")
    assert faults == []
    page.context.close()


def test_our_own_lesson_is_a_page_of_under_ten_megabytes(browser, tmp_path):
    handout = tmp_path / "lesson.html"
    handout.write_text(web_page(main_lesson()), encoding="utf-8")
    assert handout.stat().st_size < 10_000_000
    page, faults = open_from_disk(browser, handout)
    expect(page.locator(".slide")).to_have_count(len(main_lesson().scenes))
    page.keyboard.press("PageDown")
    expect(page.locator(".slide").first).to_contain_text(re.compile("The answer is “Yes”"))
    assert faults == []
    page.context.close()
