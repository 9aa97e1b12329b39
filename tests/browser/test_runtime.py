"""The worker's contract with the page, in the runtime that ships."""

import pytest
from playwright.sync_api import Error

from tools.probe import Python, open_blank

# Resolves to what a call was rejected with.
FAILURE = """(runtime, args) => runtime.call("evaluate", args).then(
    () => null, (error) => ({ ...error, message: error.message }))"""


@pytest.fixture(scope="module")
def shared_page(browser, site, site_folder):
    with browser.new_context() as context:
        page = context.new_page()
        open_blank(page, site, site_folder)
        yield page


@pytest.fixture(scope="module")
def python(shared_page):
    return Python(shared_page)


@pytest.fixture(scope="module")
def full(shared_page):
    return Python(shared_page, full=True)


@pytest.fixture
def blank(page, site, site_folder):
    open_blank(page, site, site_folder)
    return page


def test_arrays_come_back_typed_and_a_file_arrives_as_bytes(python):
    got = python.runtime.evaluate("""async (runtime) => {
        const expression = "[np.arange(3) / 2, np.frombuffer(data[::-1], np.uint8), weights, float('nan')]";
        const args = { expression, setup: "import numpy as np", weights: Float64Array.of(1, 2) };
        const value = await runtime.call("evaluate", args, { data: new Blob(["abc"]) });
        return value.map((each) => each && [each.constructor.name, ...each]);
    }""")
    assert got == [["Float64Array", 0, 0.5, 1], ["Uint8Array", 99, 98, 97], ["Array", 1, 2], None]


def test_calls_are_answered_in_order_even_behind_a_file(python):
    order = python.runtime.evaluate("""async (runtime) => {
        const order = [];
        const ask = (n, data) =>
            runtime.call("evaluate", { expression: `${n}` }, { data }).then((n) => order.push(n));
        await Promise.all([ask(1, new Blob([new Uint8Array(5e6)])), ask(2), ask(3)]);
        return order;
    }""")
    assert order == [1, 2, 3]


def test_each_stage_and_its_end_are_reported(python):
    reports = python.runtime.evaluate("""async (runtime) => {
        const reports = [];
        const setup = "from logreg.progress import report; report('a', 0); report('a', 1); report('b', 0.5)";
        const onProgress = (...all) => reports.push(all);
        await runtime.call("evaluate", { expression: "0", setup }, { onProgress });
        return reports;
    }""")
    assert reports == [["a", 0], ["a", 1], ["b", 0.5]]


def test_a_refusal_carries_its_remedies(python):
    setup = "from logreg.messages import *; raise InputError('No.', Remedy('Add L2', {'l2': 1}))"
    assert python.runtime.evaluate(FAILURE, {"expression": "0", "setup": setup}) == {
        "name": "Refusal",
        "message": "No.",
        "remedies": [{"label": "Add L2", "change": {"l2": 1}}],
    }


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("(lambda f: f(f))(lambda f: f(f))", "RecursionError"),
        ("[np.empty(2**27) for _ in range(5)]", "not enough memory"),
    ],
)
def test_an_exception_is_a_crash_that_python_survives(python, expression, words):
    crash = python.runtime.evaluate(FAILURE, {"expression": expression, "setup": "import numpy as np"})
    assert (crash["name"], crash["lost"]) == ("Crash", False)
    assert words in crash["message"]
    assert python.evaluate("np.empty(2**27).size", "import numpy as np") == 2**27


def test_a_dead_interpreter_rejects_its_calls_and_can_be_started_again(blank, errors):
    errors.expect(".")  # Pyodide logs its own death at length.
    python = Python(blank)
    crash = python.runtime.evaluate(FAILURE, {"expression": "__import__('os').abort()"})
    assert (crash["name"], crash["lost"]) == ("Crash", True)
    assert python.runtime.evaluate(FAILURE, {"expression": "0"}) == crash
    python.runtime.evaluate("(runtime) => ready(runtime).then(() => {})")
    assert python.evaluate("1 + 1") == 2


def test_stop_ends_an_endless_loop_and_the_next_start_downloads_nothing(blank):
    python = Python(blank)
    requests = []
    blank.on("request", lambda request: requests.append(request.url))
    names = python.runtime.evaluate("""async (runtime) => {
        const setup = "from logreg.progress import report; report('', 0)\\nwhile True: pass";
        const calls = [
            runtime.call("evaluate", { expression: "0", setup }, { onProgress: () => runtime.stop() }),
            runtime.call("evaluate", { expression: "0" }),
        ];
        const names = await Promise.all(calls.map((call) => call.catch((error) => error.name)));
        await ready(runtime);
        return names;
    }""")
    assert names == ["Stopped", "Stopped"]
    assert python.evaluate("1 + 1") == 2
    assert not [
        url for url in requests if any(part in url for part in ("/interpreter-", "/boot-", "/first-"))
    ]


def test_nothing_is_fetched_until_start_and_stop_interrupts_a_start(blank):
    requests = []
    blank.on("request", lambda request: requests.append(request.url))
    runtime = blank.evaluate_handle("probe()")
    assert runtime.evaluate(FAILURE, {"expression": "0"})["name"] == "Stopped"
    assert requests == []
    assert (
        runtime.evaluate("(r) => { const s = r.start(); r.stop(); return s.catch((e) => e.name) }")
        == "Stopped"
    )
    assert runtime.evaluate("async (r) => (await ready(r)).call('evaluate', { expression: '7' })") == 7


def test_loading_goes_through_named_stages_and_never_backwards(blank):
    states = blank.evaluate("""async () => {
        const states = [];
        await probe({ onLoading: (state) => states.push(state) }).start();
        return states;
    }""")
    stages = list(dict.fromkeys(state["stage"] for state in states))
    assert stages[:3] == ["Downloading Python", "Starting Python", "Loading NumPy"]
    shares = [state["share"] for state in states]
    assert shares == sorted(shares)
    assert shares[0] == 0 < shares[-1] <= 1


def test_the_policy_against_eval_binds_the_worker(python):
    with pytest.raises(Error, match="EvalError"):
        python.evaluate("pyodide_js.runPython.constructor('return 1')()", "import pyodide_js")


def test_modules_that_the_start_put_off_are_real_afterwards(python):
    setup = "import asyncio, zipfile, numpy.fft, numpy.random, sqlite3"
    got = python.evaluate("[asyncio.Queue(2).maxsize, abs(numpy.fft.fft([1, 1])[0])]", setup)
    assert got == [2, 2]


def test_garbage_is_collected_once_started(python, full):
    assert [each.evaluate("gc.isenabled()", "import gc") for each in (python, full)] == [True, True]


def test_the_full_runtime_needs_no_network_for_any_module(full):
    setup = "import decimal, statistics, numpy.ma, numpy.polynomial, numpy.random, numpy.testing, unittest"
    assert full.evaluate("statistics.mean(numpy.random.default_rng(0).permutation(5).tolist())", setup) == 2


def test_the_full_runtime_waits_for_packs_that_arrive_late(blank):
    late = []
    blank.route("**/rest-*", lambda route: late.append(route))
    with blank.expect_worker():
        started = blank.evaluate_handle("[probe({ full: true }).start()]")
    blank.wait_for_timeout(1500)  # long enough for the interpreter to want them
    blank.unroute("**/rest-*")
    assert late
    started.evaluate("([started]) => started")


def test_the_full_runtime_is_refused_the_network(shared_page, site, python, full):
    fetch = "(url) => fetch(url).then((response) => response.status, (error) => error.name)"
    workers = {worker.evaluate("self.name"): worker for worker in shared_page.workers}
    assert workers["python"].evaluate(fetch, site) == 200
    assert workers["exercise"].evaluate(fetch, site) == "TypeError"
