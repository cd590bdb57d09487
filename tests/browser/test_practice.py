"""One exercise of each kind, solved as a student would."""

from playwright.sync_api import expect

from tests.browser.drawing import Editing


def click(app, name):
    app.main.get_by_role("button", name=name).first.click()
    return app.settle()


def type_guess(app, expression):
    app.main.get_by_text("Type", exact=True).click()
    app.main.get_by_label("Your guess, as a regular expression").fill(expression)


def fits(app):
    return app.main.evaluate("main => main.scrollHeight <= main.clientHeight + 1")


def guess_the_language(app):
    app.main.get_by_label("A string").fill("01")
    click(app, "Is it in?")
    expect(app.main).to_contain_text("01 is ● in the language")

    student = Editing(app)
    student.mouse.dblclick(*student.at(140, 180))
    student.mouse.dblclick(*student.at(340, 180))
    student.mouse.dblclick(*student.state("q1"))
    student.connect("q0", "q1", "1")
    student.connect("q0", "q0", "0")
    student.connect("q1", "q1", "0,1")
    click(app, "Check my guess")
    expect(app.main).to_contain_text("10 is ✕ not in the language, but your guess accepts it")
    expect(app.main).to_contain_text("q0 → q1 → q1")
    assert fits(app)

    type_guess(app, "(0+1)*1")
    click(app, "Check my guess")
    expect(app.main).to_contain_text("Solved. That is the language: the strings that end in 1.")


def beat_the_machine(app):
    app.main.get_by_text("Beat the machine").click()
    app.settle()
    type_guess(app, "aΣ*")
    click(app, "Hand in")
    expect(app.main).to_contain_text("That is the language: the strings that begin with a.")
    assert fits(app)

    app.page.reload()
    expect(app.main).to_contain_text("kernel classifier")
    expect(app.page.get_by_test_id("stSidebar")).to_contain_text("Guess the language: 1 of 10")


def be_the_teacher(app):
    app.main.get_by_text("Be the teacher").click()
    for word in "ε", "0", "1", "10", "11":
        expect(app.main).to_contain_text(f"Is {word} in your language?")
        app.main.get_by_role("button", name="No" if word.count("1") % 2 else "Yes").first.click()
    expect(app.main).to_contain_text("Is the hypothesis your language?")
    app.settle().main.get_by_label("give a string that it gets wrong").fill("11")
    click(app, "is not in")
    expect(app.main).to_contain_text("These cannot both be true.")
    click(app, "Take back the new one")
    assert fits(app)
    click(app, "Yes, that is my language")
    expect(app.main).to_contain_text("L* has learned your language.")


def test_a_student_solves_one_of_each_kind_and_sets_an_exercise(visit):
    app = visit("practice")
    guess_the_language(app)
    beat_the_machine(app)
    be_the_teacher(app)

    click(app, "Set as an exercise")
    link = app.page.get_by_role("dialog").locator("pre code").inner_text()
    app.page.goto(link)
    type_guess(app, "(0|10*1)*")
    click(app, "Check my guess")
    expect(app.main).to_contain_text("Solved.")
