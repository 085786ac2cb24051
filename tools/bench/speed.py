"""The work that has a target, and many reloads."""
import json
import shutil
import statistics
import subprocess
import time

from .harness import KARMADA, LARGE, ROOT, RULE, TAINTWISE, WORK, Server, evaluate, fleet, heading, objects_of, percentiles, row, run


def commands():
    jackson = next((ROOT / "target" / "lib").glob("*jackson-core*"))
    subprocess.run(["javac", "-cp", jackson, "-d", WORK, ROOT / "tools" / "Floor.java"], check=True)
    floor, _ = run(["java", "-XX:+UseSerialGC", "-cp", f"{WORK}:{jackson}", "Floor", fleet(*LARGE)], runs=3)
    seconds, _ = evaluate(fleet(*LARGE), "-Xmx512m", runs=3)
    decisions = json.loads((WORK / "out.json").read_text())["decisions"]
    evictions = sum(each["action"] == "Evict" and each["taint"]["effect"] == "NoSchedule" for each in decisions)
    row("`eval` of the large fleet in a 512 MB heap", "3 times the floor; 774 evictions",
        f"{seconds:.1f} s, {seconds / floor:.1f} times the floor of {floor:.1f} s; {evictions} evictions")
    row("`eval` of 100 clusters and 100,000 bindings", "4 s", f"{evaluate(fleet(*KARMADA), runs=3)[0]:.1f} s")
    row("`eval` of a small file", "0.7 s", f"{evaluate(ROOT / 'examples' / '4-eviction.yaml', runs=7)[0]:.2f} s")
    shutil.copytree(ROOT / "rules", WORK / "author" / "rules", dirs_exist_ok=True)
    times = []
    for _ in range(3):
        with open(WORK / "author" / "rules" / "eviction" / "untolerated.drl", "a") as rule:
            rule.write(f"// {time.time()}\n")
        times.append(run([TAINTWISE, "test"], cwd=WORK / "author")[0])
    row("`test` of all shipped rules after one file was edited", "4 s", f"{statistics.median(times):.1f} s")


def small_server():
    with Server("small") as server:
        body = fleet("--clusters", "3", "--bindings", "10").read_bytes()
        server.requests_per_second(body, 90)
        row("`POST /v1/evaluate` of 3 clusters and 10 bindings", "5,000 requests/s", f"{server.requests_per_second(body, 5):,.0f} requests/s")
        server.ask("POST", "/v1/facts", body)
        row("From save to new revision, few facts", "2 s", f"{statistics.median([server.reload_on_save()[0] for _ in range(4)][1:]):.1f} s")


def large_server():
    with Server("large") as server, open(fleet(*LARGE), "rb") as body:
        row("`PUT /v1/facts` of the large fleet", "", f"{server.timed('PUT', '/v1/facts', body):.0f} s")
    with Server("large", fresh=False) as server:
        row("That fleet in `serve`", "270 MB; ready in 10 s", f"{server.heap_and_classes()[0]} MB; ready in {server.startup:.1f} s")
        source = objects_of(fleet(*LARGE))
        nodes = [each for _, each in zip(range(5001), source) if each["kind"] == "Node" and not each["spec"]][:300]
        pod = next(source)
        tainted = [{**node, "spec": {"taints": [{"key": "probe", "effect": "NoExecute"}]}} for node in nodes]
        added = [{**pod, "metadata": {**pod["metadata"], "name": f"probe-{index}"}} for index in range(3000)]
        for name, warm_up, changes in (("One pod added", added[:2000], added[2000:]), ("One node tainted, 30 pods evicted", (tainted + nodes) * 3, tainted)):
            for each in warm_up:
                server.ask("POST", "/v1/facts", json.dumps(each))
            row(name + ", stored and decided", "p50 2 ms, p99 10 ms", percentiles(server.timed("POST", "/v1/facts", json.dumps(each)) for each in changes))
        server.ask("POST", "/v1/facts", json.dumps(nodes))
        evicted = json.loads(server.ask("GET", "/v1/decisions?action=Evict&limit=20"))["decisions"]
        row("`why`", "50 ms", f"{statistics.median(server.timed('GET', '/v1/why/' + each['workload']) for each in evicted) * 1000:.0f} ms")
        zone_down = "/v1/plan?condition=Node%5Btopology.kubernetes.io/zone=east-a%5D=Ready=False"
        row("`plan` of one zone going down", "3 s", f"{statistics.median(server.timed('POST', zone_down) for _ in range(3)):.1f} s")
        seconds, slowest = [server.reload_on_save() for _ in range(2)][1]
        row("From save to new revision, large fleet", "6 s, answering throughout", f"{seconds:.1f} s; slowest answer {slowest:.1f} s")
        waiting = {"key": "probe", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 3600}
        spec = {**pod["spec"], "nodeName": nodes[0]["metadata"]["name"], "tolerations": [waiting]}
        server.ask("POST", "/v1/facts", json.dumps([tainted[0]] + [{**each, "spec": spec} for each in added[:500]]))
        time.sleep(15)
        before = server.cpu_seconds()
        time.sleep(20)
        row("Idle, with 500 countdowns", "1% of a core", f"{(server.cpu_seconds() - before) * 5:.1f}%")


def placement():
    heading("The large fleet with constraints, in `serve`", "Measured")
    path = fleet(*LARGE, "--constraints")
    with Server("placement") as server, open(path, "rb") as body:
        server.ask("PUT", "/v1/facts", body)
        pods = [each["workload"] for each in json.loads(server.ask("GET", "/v1/decisions?action=Evict&limit=100"))["decisions"]]
        row("The first question, which builds the simulation", f"{server.timed('GET', '/v1/where/' + pods[0]):.1f} s")
        for question in ("why", "where"):
            row(f"`{question}`", f"{statistics.median(server.timed('GET', f'/v1/{question}/{pod}') for pod in pods) * 1000:.0f} ms")
        for name, change in (("one node drained", "taint=Node/node-00001=drain:NoExecute"),
                             ("one zone going down", "condition=Node%5Btopology.kubernetes.io/zone=east-a%5D=Ready=False")):
            seconds = []
            for _ in range(3):
                seconds.append(server.timed("POST", "/v1/plan?" + change))
                # The next question waits until this one is rolled back.
                server.ask("GET", "/v1/why/" + pods[0])
            row(f"`plan` of {name}", f"{statistics.median(seconds):.1f} s")
        row("Heap after a collection", f"{server.heap_and_classes()[0]} MB")


PATH_RULE = """rule "paths"
when
    Node(text("spec.providerID") == "none", kubeletVersion != null, $node : ref)
    Pod(node == $node, text("spec.containers.image") == "none", restarts > 3)
then
    insertLogical(Warning.about($node, "", "matched"));
end
"""


def paths():
    heading("The large fleet in `serve`, and a rule with four paths", "Measured")
    with Server("paths") as server, open(fleet(*LARGE), "rb") as body:
        server.ask("PUT", "/v1/facts", body)
        row("Heap without the rule", f"{server.heap_and_classes()[0]} MB")
        (server.folder / "rules" / "paths.drl").write_text(PATH_RULE)
        row("The reload, which reads every object again", f"{server.timed('POST', '/v1/rules/reload'):.0f} s")
        row("Heap with it", f"{server.heap_and_classes()[0]} MB")


def targets():
    heading("Work", "Target", "Measured")
    commands()
    small_server()
    large_server()


def reloads():
    heading("Reloads, half of them broken", "Heap", "Loaded classes")
    with Server("reloads") as server:
        server.ask("POST", "/v1/facts", fleet("--nodes", "20", "--pods", "200").read_bytes())
        for count in range(1, 301):
            broken = count % 2
            (server.folder / "rules" / "probe.drl").write_text((RULE.replace("aboutInput", "about") if broken else RULE) % time.time())
            server.ask("POST", "/v1/rules/reload", status=422 if broken else 200)
            if count in (10, 100, 200, 300):
                heap, classes = server.heap_and_classes()
                row(count, f"{heap} MB", f"{classes:,}")
