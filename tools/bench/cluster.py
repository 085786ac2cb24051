"""The service on a real API server."""
import http.client
import json
import re
import shutil
import ssl
import subprocess
import time

from .harness import ROOT, WORK, Server, fleet, free_port, heading, objects_of, own_kind, percentiles, row


class ControlPlane:
    def __init__(self):
        self.folder, port = WORK / "control-plane", free_port()
        shutil.rmtree(self.folder, ignore_errors=True)
        subprocess.run([ROOT / "tools" / "control-plane", "up", self.folder, str(port)], check=True, stdout=subprocess.DEVNULL)
        self.kubeconfig = self.folder / "kubeconfig"
        self.token = re.search(r"token: (\w+)", self.kubeconfig.read_text())[1]
        self.connection = http.client.HTTPSConnection("127.0.0.1", port, context=ssl.create_default_context(cafile=self.folder / "tls.crt"))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        subprocess.run([ROOT / "tools" / "control-plane", "down", self.folder], check=True, stdout=subprocess.DEVNULL)

    def ask(self, method, path, body=None):
        content = "application/merge-patch+json" if method == "PATCH" else "application/json"
        self.connection.request(method, "/api/v1" + path, body and json.dumps(body), {"Authorization": f"Bearer {self.token}", "Content-Type": content})
        response = self.connection.getresponse()
        text = response.read()
        assert response.status < 300, text[:500]
        return text

    def load(self, objects):
        """Returns the names of the nodes."""
        nodes, namespaces = [], set()
        for each in objects:
            if each["kind"] not in ("Node", "Pod"):
                continue
            each["metadata"].pop("resourceVersion", None)
            if each["kind"] == "Node":
                self.ask("POST", "/nodes", each)
                nodes.append(each["metadata"]["name"])
                continue
            namespace = each["metadata"]["namespace"]
            if namespace not in namespaces:
                namespaces.add(namespace)
                self.ask("POST", "/namespaces", {"metadata": {"name": namespace}})
            each["spec"].pop("priority", None)
            self.ask("POST", f"/namespaces/{namespace}/pods", each)
        return nodes

    def seconds_to_taint(self, node):
        started = time.monotonic()
        self.ask("PATCH", f"/nodes/{node}/status", {"status": {"conditions": [{"type": "Ready", "status": "True"}, {"type": "Probe", "status": "True"}]}})
        while b'"key":"probe"' not in self.ask("GET", f"/nodes/{node}"):
            assert time.monotonic() - started < 60, "no taint was written"
            time.sleep(0.005)
        return time.monotonic() - started


def live():
    heading("1,000 nodes and 30,000 pods on an API server", "Measured")
    policy = own_kind("TaintPolicy", "probe", targetKind="Node", taints=[{"key": "probe", "effect": "NoSchedule"}],
                      addOnConditions=[{"conditionType": "Probe", "operator": "In", "statusValues": ["True"]}])
    with ControlPlane() as plane:
        nodes = plane.load(objects_of(fleet("--nodes", "1000", "--pods", "30000")))
        with Server("live", "--kubeconfig", plane.kubeconfig, "--enforce", "taints") as server:
            row("From start to ready", f"{server.startup:.1f} s")
            server.ask("POST", "/v1/facts", json.dumps(policy))
            row("From a condition's change to its taint", percentiles([plane.seconds_to_taint(node) for node in nodes[:220]][20:]))
            row("Heap after a collection", f"{server.heap_and_classes()[0]} MB")
