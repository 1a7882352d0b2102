import os
import subprocess
import sys

from playwright.sync_api import expect

from crownlands.lab.report import html_report
from tests.lab.quick import UNRULY, quick, run_plans
from tests.servers import eventually


def test_a_report_fits_a_phone_under_its_policy_and_its_games_open_in_the_viewer(visit, tmp_path):
    bots = [f"{UNRULY}:Fragile", "random", "easy"]
    run_plans(tmp_path, quick(2, bots), quick(3, bots), games=6)
    html = (tmp_path / "report.html").read_text("utf-8")
    designer = visit(width=360, height=740)
    page, policy = designer.page, {"Content-Security-Policy": html_report.policy(html)}
    page.route(
        "**/report", lambda it: it.fulfill(body=html, headers=policy, content_type="text/html")
    )

    page.goto("/report")

    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 38, 46)")
    assert not designer.overflows()
    assert designer.serious_findings() == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Download game").first.click()

    opened, browser = tmp_path / "opened", tmp_path / "browser.py"
    browser.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])")
    watch = ["watch", download.value.path(), "--port", "0", "--db", f"sqlite:///{tmp_path}/own.db"]
    with subprocess.Popen(
        [sys.executable, "-m", "crownlands", *watch],
        env=os.environ | {"BROWSER": f"{sys.executable} {browser} %s"},
        stdout=subprocess.DEVNULL,
    ) as process:
        try:
            page.goto(eventually(lambda: opened.exists() and opened.read_text()))
            expect(page.locator("body[data-replay]")).to_have_attribute("data-game", "nanoregent")
            designer.settle()
            page.goto("about:blank")
        finally:
            process.terminate()
