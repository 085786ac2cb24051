"""The work that has a target, for this build and for the first release."""
import json
import shutil
import statistics
import time

from .harness import (KARMADA, LARGE, NOW, ROOT, TAINTWISE, WORK, ZONE_DOWN, Server, evaluate, fleet, floor, floors, heading, nodes_to_taint,
                      objects_of, percentiles, row, run)
from .peers import FIRST_RELEASE, WINDOWS, opa, released, requests_per_second, scheduler_pods_per_second

SMALL = ROOT / "examples" / "4-eviction.yaml"
REPLICAS = 3000


def small_requests(programs):
    body = json.loads(fleet("--clusters", "3", "--bindings", "10").read_text())
    next(each for each in body["items"] if each["kind"] == "Cluster")["status"]["conditions"][0]["status"] = "False"
    peer, peer_resident, evicted = opa(body)
    shown = lambda rate: f"{rate:,.0f}/s, {rate / peer:.1f} × OPA"

    def load(program):
        with Server("small", program=program) as server:
            path = f"/v1/evaluate?now={NOW[1]}"
            rates = [requests_per_second(f"http://127.0.0.1:{server.port}{path}", body, seconds) for seconds in (10, 40, *WINDOWS)]
            resident = server.resident_megabytes()
            assert server.is_ready()
            decisions = json.loads(server.ask("POST", path, json.dumps(body)))["decisions"]
            assert evicted and evicted == {each["workload"] for each in decisions if each["action"] == "Evict"}
            return shown(statistics.median(rates[-len(WINDOWS):])), f"{shown(rates[0])}; ready in {server.startup:.1f} s", f"{resident} MB"

    warm, first, resident = zip(*map(load, programs))
    row(f"`POST /v1/evaluate`, after 50 s of load; OPA does {peer:,.0f}/s", "5 × OPA", *warm)
    row("The same, in the first 10 s after ready", "1.5 × OPA", *first)
    row(f"Resident memory under that load; OPA has {peer_resident} MB", "300 MB", *resident)


def first_command(program):
    """The seconds with an empty cache. What it leaves running is waited for."""
    cache = WORK / "cache"
    shutil.rmtree(cache, ignore_errors=True)
    seconds = run(["env", f"TAINTWISE_CACHE={cache}", program, "eval", SMALL, *NOW, "-o", "json"])[0]
    while list(cache.glob("*.lock")):
        time.sleep(0.5)
    return seconds


def commands(programs):
    small = [evaluate(SMALL, runs=7, program=each)[0] for each in programs]
    row("`eval` of a small file", "half", f"{small[0]:.2f} s", f"{small[1]:.2f} s, {small[1] / small[0]:.2f} × that")
    row("The first command, with an empty cache", "2 × a later one",
        *(f"{first:.1f} s, {first / later:.1f} ×" for first, later in zip(map(first_command, programs), small)))
    row("`eval` of the large fleet in a 512 MB heap", "1.5 × floor", *(floors(evaluate(fleet(*LARGE), "-Xmx512m", 3, each)[0]) for each in programs))
    row("`eval` of 100 clusters and 100,000 bindings", "1.2 × floor", *(floors(evaluate(fleet(*KARMADA), "", 3, each)[0]) for each in programs))


def heap_for_plan(program):
    """The first limit in which the plan runs, and how long its refusals take below that."""
    refusals = []
    for megabytes in (512, 768, 1024, 2048):
        with Server("large", fresh=False, program=program, heap=f"-Xmx{megabytes}m") as server:
            started = time.monotonic()
            server.connection.request("POST", ZONE_DOWN)
            if server.connection.getresponse().status == 200:
                return f"the plan runs in {megabytes} MB" + (f", and fails after {max(refusals):.0f} s in less" if refusals else "")
            refusals.append(time.monotonic() - started)
    raise AssertionError("the plan runs in no heap")


def large_service(program):
    with Server("large", program=program) as server, open(fleet(*LARGE), "rb") as body:
        put = server.timed("PUT", "/v1/facts", body)
    with Server("large", fresh=False, program=program) as server:
        heap = server.heap_and_classes()[0]
        nodes, tainted, _ = nodes_to_taint(fleet(*LARGE))
        server.write_seconds((tainted + nodes) * 2)
        writes = percentiles(server.write_seconds(tainted))
        server.write_seconds([nodes])
        plan = min(server.timed("POST", ZONE_DOWN) for _ in range(2))
    return floors(put), floors(server.startup), writes, floors(plan), f"{heap} MB idle; {heap_for_plan(program)}"


def landings():
    nodes = [each for each in objects_of(fleet("--nodes", "1000", "--pods", "30000")) if each["kind"] == "Node"]
    spec = {"containers": [{"name": "web", "image": "none", "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}}}],
            "tolerations": [{"operator": "Exists"}]}
    deployment = {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"},
                  "spec": {"replicas": REPLICAS, "template": {"spec": spec}}}
    with Server("landings") as server:
        server.write_seconds([nodes + [deployment]])
        question = ("GET", "/v1/where/Deployment/default/web")
        assert sum(json.loads(server.ask(*question))["landing"].values()) == REPLICAS
        rate = REPLICAS / statistics.median([server.timed(*question) for _ in range(20)][10:])
    peer = scheduler_pods_per_second(nodes, spec, REPLICAS)
    row(f"Landing {REPLICAS:,} pods on 1,000 nodes; kube-scheduler does {peer:,.0f}/s", "100 × that", "", f"{rate:,.0f}/s, {rate / peer:.0f} ×")


def targets():
    programs = (released(), TAINTWISE)
    heading(f"Work; the floor is {floor():.1f} s", "Target", f"Commit {FIRST_RELEASE}", "Now")
    small_requests(programs)
    commands(programs)
    for name, target, *measured in zip(
            ("`PUT` of the large fleet", "Ready after a restart with it", "One node tainted, its 30 pods decided and stored",
             "`plan` of one zone going down, in `serve`", "Heap holding the large fleet"),
            ("3 × floor", "1.5 × floor", "a third", "1.5 × floor", "300 MB idle; 512 MB for the plan"),
            *map(large_service, programs)):
        row(name, target, *measured)
    landings()
