"""Runs the GitHub Action, the GitLab job and the pre-commit hook against a local stand-in server.

Usage: recipes.py ARCHIVE [unittest's arguments]. Steps that use another action are linted only.
"""

import hashlib
import http.server
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path
from urllib.parse import parse_qs, urlparse

import yaml

ROOT = Path(__file__).resolve().parents[2]
ARCHIVE = Path(sys.argv.pop(1)).read_bytes()
SHA256 = hashlib.sha256(ARCHIVE).hexdigest()
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
COMMENTS = r"/repos/o/r/issues/7/comments|/projects/3/merge_requests/7/notes"
COMMENT = r"(?:PATCH /repos/o/r/issues/comments|PUT /projects/3/merge_requests/7/notes)/(\d+)"


class Host(http.server.BaseHTTPRequestHandler):
    """Serves the archive, and the comments of one request by both hosts' addresses."""

    def answer(self):
        url, comments = urlparse(self.path), self.server.comments
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        token = self.headers["PRIVATE-TOKEN"] or self.headers["Authorization"] or ""
        status, body = 200, b"{}"
        if url.path == "/archive":
            body = ARCHIVE
        elif self.command == "GET" and re.fullmatch(COMMENTS, url.path):
            start = (int(parse_qs(url.query)["page"][0]) - 1) * 100
            listed = [{"id": id, "body": text} for id, text in enumerate(comments)]
            body = json.dumps(listed[start : start + 100]).encode()
        elif not token.endswith("writer"):
            status = 403
        elif self.command == "POST" and re.fullmatch(COMMENTS, url.path):
            comments.append(json.loads(sent)["body"])
        elif edited := re.fullmatch(COMMENT, f"{self.command} {url.path}"):
            comments[int(edited[1])] = json.loads(sent)["body"]
        else:
            status = 404
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PATCH = do_PUT = answer

    def log_message(self, *_):
        pass


class Recipes(unittest.TestCase):
    def setUp(self):
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.tree = self.work / "tree"
        self.tree.mkdir()
        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), Host))
        self.comments = server.comments = ["Looks good."] * 100
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        self.url = f"http://127.0.0.1:{server.server_port}"
        self.env = {"PATH": os.environ["PATH"], "HOME": str(self.work)}
        self.git("config --global user.name Tester")
        self.git("config --global user.email tester@example.org")
        self.git("init -b main")
        self.base = self.commit("answer.cc", "int Answer() { return 42; }\n")

    def shell(self, script, **env):
        command = ["bash", "-eo", "pipefail", "-c", "exec 2>&1\n" + script]
        return subprocess.run(
            command, cwd=self.tree, env=self.env | env, text=True, stdout=subprocess.PIPE
        )

    def expect(self, result, status, text=""):
        self.assertEqual(result.returncode, status, result.stdout)
        self.assertIn(text, result.stdout)
        return result.stdout.strip()

    def git(self, arguments):
        return self.expect(self.shell("git " + arguments), 0)

    def commit(self, name, text):
        (self.tree / name).write_text(text)
        self.git(f"add {name} && git commit -m Change")
        return self.git("rev-parse HEAD")

    def break_link(self):
        return self.commit("README.md", "See [this](missing.md).\n")

    def action(self, event="pull_request", **inputs):
        """Runs the shell steps, and returns the result of the first that fails, or of them all."""
        inputs = {"archive": self.url + "/archive", "sha256": SHA256, "token": "writer"} | inputs
        values = {
            f"inputs.{key}": inputs.get(key, spec.get("default"))
            for key, spec in ACTION["inputs"].items()
        }
        if event != "push":
            values["github.event.pull_request.base.sha"] = self.base
            values["github.event.pull_request.number"] = "7"
        files = {name: self.work / name for name in ("PATH", "OUTPUT", "STEP_SUMMARY")}
        for file in files.values():
            file.write_text("")
        env = {f"GITHUB_{name}": str(file) for name, file in files.items()} | {
            "GITHUB_ACTION_PATH": str(ROOT),
            "GITHUB_API_URL": self.url,
            "GITHUB_EVENT_NAME": event,
            "GITHUB_REPOSITORY": "o/r",
            "GITHUB_SHA": self.git("rev-parse HEAD"),
            "RUNNER_TEMP": str(self.work),
        }

        def value(expression):
            return next(filter(None, map(values.get, expression.strip("${ }").split(" || "))), "")

        def holds(term):
            name, _, wanted = term.strip("${ }").partition(" == ")
            if wanted:
                return value(name) == wanted.strip("'")
            return name in ("", "!cancelled()") or value(name)

        printed = ""
        for step in ACTION["runs"]["steps"]:
            if "run" not in step or not all(map(holds, step.get("if", "").split(" && "))):
                continue
            env["PATH"] = ":".join(files["PATH"].read_text().splitlines() + [self.env["PATH"]])
            own = {name: value(text) for name, text in step.get("env", {}).items()}
            result = self.shell(step["run"], **env, **own)
            result.stdout = printed = printed + result.stdout
            if result.returncode:
                break
            for key, text in re.findall(r"(.*)=(.*)", files["OUTPUT"].read_text()):
                values[f"steps.audit.outputs.{key}"] = text
        return result

    def test_action_gates_and_keeps_one_comment(self):
        self.break_link()
        self.expect(self.action(gates="--fail-on new"), 1, "A gate of assay failed")
        self.assertIn("missing.md", self.comments[100])
        self.assertIn("missing.md", (self.work / "STEP_SUMMARY").read_text())
        self.assertIn("missing.md", (self.work / "assay-reports/assay.sarif").read_text())
        self.expect(self.action(gates="", token="reader"), 0, "could not comment")
        self.expect(self.action("push", gates="--fail-on new"), 0)
        self.expect(self.action("pull_request_target"), 2, "The base is checked out")
        self.expect(self.action(gates="--fail-on nonsense"), 2, "nonsense")
        self.commit("other.cc", "int Other() { return 1; }\n")
        self.expect(self.action(gates="--fail-on new"), 0)
        self.assertEqual(len(self.comments), 101)
        self.assertNotIn("missing.md", self.comments[100])

    def test_action_refuses_another_archive(self):
        self.expect(self.action(sha256="0" * 64), 2, "SHA-256 is not")
        self.expect(self.action(archive=""), 2, "address is empty")

    def test_action_passes_actionlint(self):
        """actionlint reads only workflows, so it gets the manual's and one made of the steps."""
        workflows = self.tree / ".github/workflows"
        workflows.mkdir(parents=True)
        inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
        job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
        steps = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"assay": job}}
        (workflows / "steps.yml").write_text(yaml.safe_dump(steps))
        manual = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.S)[1]
        (workflows / "manual.yml").write_text(manual.replace("OWNER/assay@COMMIT", "./"))
        shutil.copy(ROOT / "action.yml", self.tree)
        self.expect(self.shell("actionlint"), 0)

    def test_gitlab_job(self):
        job = yaml.safe_load((ROOT / "packaging/ci/gitlab.yml").read_text())["assay"]
        script = "\n".join(job["script"])
        self.env |= {
            "TMPDIR": str(self.work),
            "ASSAY_ARCHIVE": self.url + "/archive",
            "ASSAY_SHA256": SHA256,
            "ASSAY_TOKEN": "writer",
            "CI_API_V4_URL": self.url,
            "CI_MERGE_REQUEST_PROJECT_ID": "3",
            "CI_MERGE_REQUEST_IID": "7",
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": self.base,
        }
        self.break_link()
        self.expect(self.shell(script, ASSAY_GATES="--fail-on new"), 1)
        self.assertIn("missing.md", self.comments[100])
        issues = json.loads((self.tree / job["artifacts"]["reports"]["codequality"]).read_text())
        link = next(issue for issue in issues if "missing.md" in issue["description"])
        self.assertEqual(link["location"], {"path": "README.md", "lines": {"begin": 1}})
        self.assertTrue(link["fingerprint"])
        self.commit("README.md", "Nothing to see.\n")
        self.expect(self.shell(script), 0)
        self.assertEqual(len(self.comments), 101)
        self.assertNotIn("missing.md", self.comments[100])
        self.expect(self.shell(script, ASSAY_SHA256="0" * 64), 1, "FAILED")

    def test_pre_commit_hook(self):
        hooks = self.work / "hooks"
        shutil.copytree(ROOT / "packaging", hooks / "packaging")
        shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks)
        self.expect(self.shell("cd ../hooks; git init; git add .; git commit -m Hooks"), 0)
        arguments = [f"--archive={self.url}/archive", f"--sha256={SHA256}", "--fail-on=new"]
        source = {"repo": str(hooks), "rev": self.git("-C ../hooks rev-parse HEAD")}
        config = {"repos": [source | {"hooks": [{"id": "assay", "args": arguments}]}]}
        self.expect(self.shell("pre-commit install"), 0)
        self.commit(".pre-commit-config.yaml", yaml.safe_dump(config))
        (self.tree / "README.md").write_text("See [this](missing.md).\n")
        # A file that is not staged is no part of the commit.
        self.commit("other.cc", "int Other() { return 1; }\n")
        self.expect(self.shell("git add README.md; git commit -m Break"), 1, "missing.md")


if __name__ == "__main__":
    unittest.main()
