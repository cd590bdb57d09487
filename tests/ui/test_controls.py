"""A browser sends every widget's value with every click, even those that the server has just changed."""

from streamlit.testing.v1 import AppTest


def page():
    from pages.ui.server import session
    from pages.ui.settings.language import BASE, DIVISOR, SEED
    from pages.ui.widgets import controls

    session.begin("learn")
    controls.rows([DIVISOR, BASE, SEED])
    controls.button("Sevens in ternary", {DIVISOR: 7, BASE: 3}, "")


def after_the_button():
    app = AppTest.from_function(page, default_timeout=60).run()
    app.button[0].click().run()
    assert shown(app) == [7, 3, 0]
    return app


def shown(app):
    return [box.value for box in app.number_input]


def test_a_click_that_crosses_the_servers_answer_undoes_nothing():
    app = after_the_button()
    for seed in 1, 2:
        for box, value in zip(app.number_input, [3, 2, seed], strict=True):
            box.set_value(value)
        assert shown(app.run()) == [7, 3, seed]


def test_a_visitor_can_go_straight_back_to_the_old_value():
    app = after_the_button()
    assert shown(app.number_input[0].set_value(3).run()) == [3, 3, 0]
    assert shown(app.number_input[1].set_value(2).run()) == [3, 2, 0]
