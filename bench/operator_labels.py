"""The true (operator, device) cells of some frameworks, each by a search written for its code."""

import re
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Cell = tuple[str, str]


@dataclass
class Labels:
    cells: set[Cell]
    prefix: str = "^$"  # What assay's names have and the labels lack.
    judged: set[Cell] = field(default_factory=set)  # If any, the labels say nothing of the rest.
    aliases: dict[Cell, str] = field(default_factory=dict)  # Other right names of a cell.
    devices: dict[str, str] = field(default_factory=dict)  # Other right names of a device.


class Repository:
    def __init__(self, root: Path) -> None:
        self.command = ["git", "-C", str(root)]
        self.blobs = subprocess.Popen(
            [*self.command, "cat-file", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def git(self, *arguments: str) -> str:
        command = [*self.command, *arguments]
        return subprocess.run(command, capture_output=True, check=False).stdout.decode("latin-1")

    def read(self, path: str) -> str:
        """The file without its comment lines."""
        assert self.blobs.stdin and self.blobs.stdout
        self.blobs.stdin.write(f"HEAD:{path}\n".encode())
        self.blobs.stdin.flush()
        size = int(self.blobs.stdout.readline().split()[-1])
        text = self.blobs.stdout.read(size + 1).decode("latin-1")
        return re.sub(r"(?ms)^[ \t]*(//[^\n]*|/\*.*?\*/)", "", text)

    def find(self, word: str, pattern: str, *paths: str) -> Iterator[tuple[str, Any]]:
        """The pattern's matches in the files that have the word, outside tests and examples."""
        for line in self.git("grep", "-lIE", word, "HEAD", "--", *paths).splitlines():
            path = line.removeprefix("HEAD:")
            if not re.search(r"(^|/)(tests?|examples?|benchmarks?)/|_test\.|/test_", path):
                yield from ((path, match) for match in re.findall(pattern, self.read(path)))


def megengine(tree: Repository) -> Labels:
    macro = "MEGDNN_SPECIALIZE_CREATE_OPERATOR"
    uses = tree.find(macro, rf"(?m)^{macro}\((\w+)", "dnn/src")
    listed = re.findall(r"cb\((\w+)\)", tree.read("dnn/src/common/handle_impl.h"))
    return Labels({(n, path.split("/")[2]) for path, n in uses} | {(n, "naive") for n in listed})


def ncnn(tree: Repository) -> Labels:
    paths = set(tree.git("ls-tree", "-r", "--name-only", "HEAD", "src/layer").split())
    cells = set()
    for name in re.findall(r"(?m)^ncnn_add_layer\((\w+)", tree.read("src/CMakeLists.txt")):
        cells.add((name, "generic"))
        for arch in ("arm", "loongarch", "mips", "riscv", "vulkan", "x86"):
            if f"src/layer/{arch}/{name.lower()}_{arch}.cpp" in paths:
                cells.add((name, arch))
    return Labels(cells)


def caffe(tree: Repository) -> Labels:
    layers = tree.find("REGISTER_LAYER", r"(?m)^\s*REGISTER_LAYER_\w+\((\w+)", "src")
    cells = {(name, "cpu") for _, name in layers}
    bodies = {n for _, n in tree.find("Forward_gpu", r"(\w+)Layer<Dtype>::Forward_gpu", "*.cu")}
    heirs = ("RNN", "LSTM", "Data", "ImageData", "WindowData")
    return Labels(cells | {(n, "gpu") for n, _ in cells if n in bodies or n in heirs})


def ggml(tree: Repository) -> Labels:
    """From llama.cpp's table, which its authors make by running each backend."""
    lines = tree.git("show", "HEAD:docs/ops.md").encode("latin-1").decode().splitlines()
    rows = [[c.strip() for c in line.split("|")[1:-1]] for line in lines if line.startswith("|")]
    devices = [device.replace("MTL", "Metal") for device in rows[0][1:]]
    marks = {(row[0], device): mark for row in rows[2:] for device, mark in zip(devices, row[1:])}
    cells = {cell for cell, mark in marks.items() if mark != "❌"}
    return Labels(cells, r"^GGML_(UNARY_|GLU_)?OP_", set(marks))


def executorch(tree: Repository) -> Labels:
    entries = tree.find("kernel_name", r"(?m)^- (?:op|func): ([\w.:]+)", "*.yaml")
    uses = tree.find("_REGISTER_OP", r"(?m)^\s*(?:VK|WEBGPU)_REGISTER_OP\(\s*([\w.]+)", "backends")
    return Labels({(name, path.split("/")[1]) for path, name in (*entries, *uses)})


def velox(tree: Repository) -> Labels:
    """Scalar and vector functions; aggregates, window functions and types have other registries."""
    simple = r"register(?:Function|(?:Unary|Binary)\w+)<[^;()]*>"
    vector = r"register\w*VectorFunction|VELOX_REGISTER_VECTOR_FUNCTION"
    pattern = rf"\b(?:{simple}|{vector})\(([^;()]*)"
    calls = tree.find("[rR]egister|REGISTER", pattern, "velox/functions")
    return Labels({(n, "cpu") for _, call in calls for n in re.findall(r'"([\w$.]+)"', call)})


def tvm(tree: Repository) -> Labels:
    uses = tree.find("register_legalize", r'register_legalize\(\s*"([\w.]+)"', "python")
    tiles = tree.find("register_dispatch", r'register_dispatch\(\s*"(\w+)",\s*"(\w+)"', "python")
    return Labels({(name, "*") for _, name in uses} | {cell for _, cell in tiles})


def mediapipe(tree: Repository) -> Labels:
    macros = r"(?m)^\s*(?:REGISTER_CALCULATOR|MEDIAPIPE_REGISTER_NODE)\(\s*([\w:]+)"
    bases = r"class (\w+)(?: final)?\s*:\s*public [\w:]*?\b(?:NodeImpl|Calculator)<"
    found = (
        *tree.find("REGISTER_", macros, "*.cc", "*.h", "*.mm"),
        *tree.find("(NodeImpl|Calculator)<", bases, "*.cc", "*.h"),
    )
    return Labels({(name, "cpu") for _, name in found})


def tnn(tree: Repository) -> Labels:
    macros = r"(?m)^\s*REGISTER_\w*(?:ACC|LAYER|BUILDER)\((\w+),\s*(LAYER_\w+)"
    objects = r"AccRegister<\w+<(\w+)>>\s*\w+\(\s*(LAYER_\w+)"
    labels = Labels(set())
    for word, pattern in (("REGISTER_", macros), ("AccRegister", objects)):
        for path, found in tree.find(word, pattern, "source/tnn/device", "source/tnn/network"):
            device = path.split("/")[3].removeprefix("huawei_")
            labels.cells.add((found[1], device))
            labels.aliases[found[0], device] = found[1]
    return labels


def tengine(tree: Repository) -> Labels:
    calls = tree.find("node_ops", r"\bregister_builtin_node_ops\((OP_\w+)", "source/device/cpu")
    cells = {(name, "cpu") for _, name in calls}
    lists = tree.find("supported_ops", r"supported_ops\[\] = \{([^}]*)", "*_limit.hpp")
    for path, names in lists:
        cells |= {(name, path.split("/")[2]) for name in re.findall(r"OP_\w+", names)}
    return Labels(cells)


def preprocess(text: str) -> str:
    """With every branch of every condition, and with no included file."""
    text = re.sub(r"(?m)^\s*#\s*(?!define|undef)\w+(?:.*\\\n)*.*", "", text)
    command = ["cpp", "-P", "-w", "-undef"]
    return subprocess.run(command, input=text, text=True, capture_output=True, check=False).stdout


def mxnet(tree: Repository) -> Labels:
    """After the real preprocessor, an operator's chain sets a computation for each device."""
    macros = tree.find("#define", r"#define \w*REGISTER\w*\((?:.*\\\n)*.*", "src/operator/*.h")
    sources = tree.find("REGISTER", r"(?s).+", "src/*.cc", "src/*.cu")
    text = preprocess("\n".join(text for _, text in (*macros, *sources)))
    cells = set()
    for name, chain in re.findall(r"(?s)NNVM_REGISTER_OP\(\s*(\w+)(.*?)(?=NNVM_REG|\Z)", text):
        chain = re.sub(r'"\s*"', "", chain)
        cells |= {(name, device) for device in re.findall(r'Compute(?:Ex)?<([cg]pu)>"', chain)}
    return Labels(cells)


def mace(tree: Repository) -> Labels:
    cells = set()
    pattern = r'\b((?:MACE|QNN)_REGISTER_\w*OP(?:_BY_CLASS)?)\(\s*\w+,\s*"(\w+)"([^;]*)'
    for _, (macro, name, rest) in tree.find("_REGISTER_", pattern, "mace/*.cc"):
        is_gpu = "_GPU_" in macro or "RT_OPENCL" in rest
        cells.add((name, "qnn" if macro.startswith("QNN") else "opencl" if is_gpu else "cpu"))
    return Labels(cells, devices={"gpu": "opencl"})


def anakin(tree: Repository) -> Labels:
    pattern = r"(?m)^\s*ANAKIN_REGISTER_OP_HELPER\(\s*(\w+),\s*\w+,\s*(\w+)"
    return Labels({cell for _, cell in tree.find("_OP_HELPER", pattern, "framework/*.cpp")})


def pplnn(tree: Repository) -> Labels:
    pattern = r'RegisterOptKernelCreator<[\w:]+>\("[^"]*",\s*"(\w+)"'
    calls = tree.find("RegisterOptKernelCreator", pattern, "src/ppl/nn/engines")
    return Labels({(name, path.split("/")[4]) for path, name in calls})


def dashinfer(tree: Repository) -> Labels:
    uses = tree.find("REGISTER_OP", r"(?m)^REGISTER_OP\(\s*(\w+),\s*(\w+)", "csrc")
    return Labels({cell for _, cell in uses})


def chainer(tree: Repository) -> Labels:
    pattern = r"(?m)^CHAINERX_(NATIVE|CUDA)_REGISTER_\w*KERNEL\(\s*(\w+)"
    uses = tree.find("_REGISTER_", pattern, "chainerx_cc/chainerx")
    return Labels({(name, device) for _, (device, name) in uses}, devices={"cpu": "native"})


def tennis(tree: Repository) -> Labels:
    """The key is a string, or a function that is named after the string that it returns."""
    pattern = r'(?m)^\s*TS_REGISTER_\w*OPERATOR\(\s*(\w+),[^,]*?(\w+)"?,[^()\n]*?(\w+)["(]'
    labels = Labels(set())
    for _, (implementation, device, name) in tree.find("TS_REGISTER_", pattern, "src"):
        labels.cells.add((name, device))
        labels.aliases[implementation, device.lower()] = name
    return labels


def caffe2(tree: Repository) -> Labels:
    sources = tree.find("REGISTER_", r"(?s).+", "*.cc", "*.cu", "*.mm")
    text = preprocess("\n".join(text for _, text in sources))
    uses = re.findall(r'\bREGISTER_(CPU|CUDA|CUDNN|GL|MKL)_OPERATOR\w*\(\s*"?(\w+)"?\s*,', text)
    return Labels({(name, device) for device, name in uses})


def nndeploy(tree: Repository) -> Labels:
    pattern = r"(?m)^REGISTER_OP_IMPLEMENTION\(\s*kDeviceTypeCode(\w+),\s*([\w:]+)"
    cells = {(name, device) for _, (device, name) in tree.find("REGISTER_OP_", pattern)}
    unary = tree.find("REGISTER_CUDA_", r"(?m)^REGISTER_CUDA_ELEMENTWISE_OP\((\w+)")
    return Labels(cells | {(name, "cuda") for _, name in unary}, devices={"ascend": "ascendcl"})


def byteir(tree: Repository) -> Labels:
    calls = tree.find("registry->", r'registry->Register\(\s*"([^"]+)",', "runtime/lib/backends")
    return Labels({(name, path.split("/")[3]) for path, name in calls})


LABELLERS: dict[str, Callable[[Repository], Labels]] = {
    labeller.__name__: labeller
    for labeller in (
        megengine,
        ncnn,
        caffe,
        ggml,
        executorch,
        velox,
        tvm,
        mediapipe,
        tnn,
        tengine,
        mxnet,
        mace,
        anakin,
        pplnn,
        dashinfer,
        chainer,
        tennis,
        caffe2,
        nndeploy,
        byteir,
    )
}
