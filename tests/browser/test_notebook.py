"""Two reports in one page, as a notebook holds them."""

from playwright.sync_api import expect

from evaluation import evaluate
from tests.files import FILES


def test_each_report_has_a_slider_of_its_own(visitor, tmp_path):
    title = "</iframe><b>Calls</b>"
    output = evaluate(FILES["good"][:200], title=title)._repr_mimebundle_()["text/html"]
    (path := tmp_path / "notebook.html").write_text(f'<meta charset="utf-8">{output * 2}', "utf-8")
    page = visitor(path.as_uri()).page
    first, second = (page.frame_locator("iframe").nth(each) for each in range(2))
    boxes = [each.locator("[data-box=count]") for each in (first, second)]
    expect(first.locator("h1")).to_have_text(title)
    expect(boxes[0]).not_to_have_value("")
    start = boxes[0].input_value()
    first.locator("#ps-slider").press("End")
    expect(boxes[0]).to_have_value("200")
    expect(boxes[1]).to_have_value(start)
    first.locator("[data-ask=suggested] button").click()
    expect(boxes[0]).to_have_value(start)
