"""What a person does on the page, and reads from it."""

from playwright.sync_api import expect


def settle(page):
    """Wait until the page, or a frame's page, has finished working. Return its state."""
    html = page.locator("html:is([data-state=ready], [data-state=error])")
    html.wait_for(state="attached")
    return page.locator("html").get_attribute("data-state")


def upload(page, name, content):
    data = content.encode() if isinstance(content, str) else content
    page.get_by_label("Open your own table").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": data}
    )
    return settle(page)


def type_in(page, label, value):
    box = page.get_by_role("textbox", name=label, exact=True)
    box.fill(str(value))
    box.press("Enter")
    return settle(page)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).first.click()
    return settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).select_option(label=option)
    return settle(page)


def unfold(page, title):
    page.locator("summary", has_text=title).click()


def cells(page, caption):
    """Return the text of a table's body, by row."""
    table = page.get_by_role("table", name=caption, exact=True)
    expect(table.locator("tbody tr").first).to_be_attached()
    return table.locator("tbody tr").evaluate_all(
        "rows => rows.map(r => [...r.cells].map(c => c.innerText.trim()))"
    )


def last_weights(page):
    """Return the weights after the run's last step, bias first."""
    return [float(row[2].split()[0]) for row in cells(page, "Weights")]


def follow(page, fragment):
    """Go to another fragment without loading the page again."""
    page.evaluate("hash => new Promise(done => { onhashchange = done; location.hash = hash })", fragment)
    return settle(page)
