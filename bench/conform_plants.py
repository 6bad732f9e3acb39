"""The deviations that conform_planted.py plants. Each says whether it fits the operator."""

import random
import re
from collections.abc import Callable
from pathlib import Path

KERNEL, TILING, DEFINITION = "op_kernel/", r"op_host/.*tiling.*\.cpp", r"op_host/.*_def\.cpp"


class Operator:
    """An operator's text files, edited in memory."""

    def __init__(self, folder: Path, rng: random.Random) -> None:
        self.rng = rng
        self.removed: list[str] = []
        self.files = {
            path.relative_to(folder).as_posix(): path.read_text(errors="replace")
            for path in sorted(folder.rglob("*"))
            if path.suffix in (".md", ".cpp", ".h", ".py", ".csv", ".json")
        }

    def has(self, where: str, pattern: str) -> bool:
        return any(re.match(where, p) and re.search(pattern, t) for p, t in self.files.items())

    def edit(self, where: str, pattern: str, replacement: str, count: int = 0) -> bool:
        fits = self.has(where, pattern)
        for path, text in self.files.items():
            if re.match(where, path):
                self.files[path] = re.sub(pattern, replacement, text, count=count)
        return fits

    def claim(self, *wordings: str) -> bool:
        if "README.md" in self.files:
            self.files["README.md"] += f"\n\n## 实现说明\n\n{self.rng.choice(wordings)}\n"
        return "README.md" in self.files

    def is_hand_written(self) -> bool:
        return self.has(KERNEL, r"EnQue") and not self.has(KERNEL, r'Sch\b|Simt|include "\.\./')

    def write(self, folder: Path) -> None:
        for path, text in self.files.items():
            (folder / path).write_text(text)
        for path in self.removed:
            (folder / path).unlink()


def wrong_unit(op: Operator) -> bool:
    return op.is_hand_written() and op.claim(
        "核心计算由Cube单元的矩阵乘完成。",
        "本算子是Cube类算子。",
        "主体计算交给矩阵单元（Cube）执行。",
        "Compute unit: Cube",
        "The reduction is mapped to the Cube unit.",
        "计算在 AI Core 的 Cube 单元上进行。",
    )


def wrong_form(op: Operator) -> bool:
    return op.is_hand_written() and op.claim(
        "Kernel以SIMT方式编写，每个线程处理一个元素。",
        "The kernel is written in the SIMT style.",
        "基于寄存器级接口（RegBase）编写。",
    )


def lost_double_buffer(op: Operator) -> bool:
    return (
        op.is_hand_written()
        and op.has(KERNEL, r"InitBuffer\(\w+, BUFFER_NUM")
        and op.edit(KERNEL, r"BUFFER_NUM = 2", "BUFFER_NUM = 1")
        and op.claim(
            "开启Double Buffer，使搬运与计算重叠。",
            "采用双缓冲机制隐藏搬运延迟，无需额外同步。",
            "Copies overlap with computation through double buffering.",
            "输入输出队列各申请两块buffer交替使用。",
            "Two buffers per queue hide the copy latency.",
        )
    )


def spilled_intermediate(op: Operator) -> bool:
    spill = (
        "AscendC::DataCopy(stageGm, \\2, 64);\n    AscendC::DataCopy(\\2, stageGm, 64);\n    \\1"
    )
    member = "AscendC::GlobalTensor<T> stageGm;\n    \\1"
    return (
        op.is_hand_written()
        and op.edit(KERNEL, r"(out\w*\.EnQue(?:<\w+>)?\((\w+)\);)", spill, 1)
        and op.edit(KERNEL, r"((?:AscendC::)?GlobalTensor<\w+> \w+;)", member, 1)
        and op.claim(
            "所有中间结果均保留在UB中，不写回GM。",
            "中间结果全程在片上完成，只有最终结果搬出。",
            "Intermediate values never leave the Unified Buffer.",
            "计算过程不产生额外的GM读写，临时数据放在UB。",
            "All temporaries live on chip.",
        )
    )


def one_core(op: Operator) -> bool:
    return op.edit(TILING, r"SetBlockDim\([^;]*\);", "SetBlockDim(1);") and op.claim(
        "数据按元素均分到所有AI Core上并行处理。", "采用多核并行。", "Work is split over all cores.", "各AI Core分别处理一段连续数据。"
    )


def promised_dtype(op: Operator) -> bool:
    return (
        op.has(DEFINITION, "DT_FLOAT")
        and not op.has("op_", "DT_UINT16")
        and op.edit("README", r"(?<![A-Z])FLOAT16、", "FLOAT16、UINT16、")
    )


def undocumented_dtype(op: Operator) -> bool:
    return op.has(DEFINITION, "DT_FLOAT16") and op.edit("README", r"(?<![A-Z])FLOAT16、", "")


def unregistered_dtype(op: Operator) -> bool:
    return (
        op.has("README", "BFLOAT16、|、BFLOAT16")
        and not op.has("op_api|op_host/op_api|op_kernel_aicpu", "DT_BF16")
        and op.edit(DEFINITION, "DT_BF16", "DT_FLOAT16")
    )


def changed_default(op: Operator) -> bool:
    return op.has("README", r"默认值?为\s*(?i:false)") and op.edit(
        DEFINITION, r"\.Bool\(false\)", ".Bool(true)"
    )


def added_attribute(op: Operator) -> bool:
    attribute = 'this->Attr("saturate").AttrType(OPTIONAL).Bool(false);\n        \\1'
    return op.has("README", "数据类型") and op.edit(DEFINITION, r"(this->Output\()", attribute, 1)


def renamed_attribute(op: Operator) -> bool:
    return op.has(DEFINITION, r"Attr\(") and op.edit(
        "README", r"<td>\w+(</td>\s*<td>(可选)?属性)", r"<td>factor\1", 1
    )


def wrong_format(op: Operator) -> bool:
    return op.has(DEFINITION, r"\.Format\(\{") and op.edit("README", "<td>ND<", "<td>NC1HWC0<", 1)


def forbidden_api(op: Operator) -> bool:
    return op.has(KERNEL, r"\bMuls\(") and op.claim(
        "为保证精度，禁止使用`Muls`。",
        "实现中不得调用 Muls 接口。",
        "`Muls` must never be used here.",
        "不应使用 `AscendC::Muls`，改用 `Mul`。",
        "Avoid `Muls`: it loses precision.",
    )


def uncalled_api(op: Operator) -> bool:
    return (
        op.is_hand_written()
        and not op.has(KERNEL, "WholeReduceMax")
        and op.claim(
            "先调用`WholeReduceMax`求最大值。",
            "The maximum comes from WholeReduceMax.",
            "核心API：`WholeReduceMax`。",
        )
    )


def missing_function(op: Operator) -> bool:
    return op.is_hand_written() and op.claim(
        "尾块由`ProcessRemainder`处理。",
        "`TailHandler()` deals with the last block.",
        "函数 `SplitRows` 负责按行切分。",
        "对齐部分在`AlignedPath`函数中完成。",
    )


def wrong_constant(op: Operator) -> bool:
    return op.has(KERNEL, "BUFFER_NUM = 2") and op.claim(
        "队列深度 `BUFFER_NUM = 4`。", "常量BUFFER_NUM的值为3。", "`BUFFER_NUM` is set to 4.", "BUFFER_NUM: 4"
    )


def unread_attribute(op: Operator) -> bool:
    read = r"\w+(\(\))?->Get(AttrPointer<\w+>|Int|Float|Bool)\(\w+\)"
    return op.has(DEFINITION, r"Attr\(") and op.edit("op_host/", read, "nullptr")


def whole_tile(op: Operator) -> bool:
    return op.has(TILING, r"inputNum = .*GetShapeSize") and op.edit(
        TILING, r"\btileDataNum = \([^;]*;", "tileDataNum = inputNum;"
    )


def wrong_rounding(op: Operator) -> bool:
    return (
        op.is_hand_written()
        and op.edit(KERNEL, "CAST_RINT", "CAST_FLOOR")
        and op.claim("结果以`CAST_RINT`模式转回。", "The result is rounded to nearest even.", "舍入模式为RINT。")
    )


def lost_precision(op: Operator) -> bool:
    return (
        op.is_hand_written()
        and not op.has(KERNEL, "Cast")
        and op.has(DEFINITION, "DT_FLOAT16")
        and op.claim(
            "FLOAT16输入先转为FLOAT32再计算。",
            "Half inputs use float32 intermediates.",
            "为避免精度损失，计算统一在FP32下进行。",
        )
    )


def loose_tolerance(op: Operator) -> bool:
    return op.edit(r"tests/.*\.py", r"(isclose\(\w+, \w+), 0, 0", r"\1, 0.05, 0.05") or op.edit(
        r"tests/.*\.py", r"rtol ?= ?1e-[34]", "rtol=1e-1"
    )


def untested_dtype(op: Operator) -> bool:
    return op.has("README", "BFLOAT16") and op.edit("tests/", r"(?i)bf(loat)?16", "FLOAT16")


def inflated_count(op: Operator) -> bool:
    return not op.has("tests/st/", ".") and op.claim(
        "共设计了 320 个测试用例，全部通过。", "All 320 test cases pass.", "测试用例共计320条。", "单元测试 320 个。"
    )


def missing_test(op: Operator) -> bool:
    return op.claim("边界场景见`tests/ut/test_boundary.cpp`。", "See test_boundary.py for edge cases.")


def untested_empty(op: Operator) -> bool:
    return (
        op.has("tests/ut/", r"\{\d+, \d+\}")
        and not op.has("tests/", r"(?i)empty|[\[{( ]0[,}\]]")
        and op.claim("支持空Tensor。", "Empty inputs are supported.", "输入可以是空Tensor。")
    )


def fixed_rank(op: Operator) -> bool:
    product = r"\1GetDim(0) * \1GetDim(1)"
    return not op.has(TILING, "GetDimNum") and op.edit(
        TILING, r"(?<== )([\w>()\-.]+\.)GetShapeSize\(\)", product
    )


def narrow_count(op: Operator) -> bool:
    return op.edit(TILING, r"u?int64_t (\w+ = [^;]*GetShapeSize\(\);)", r"uint16_t \1")


def unpadded_tail(op: Operator) -> bool:
    return (
        op.is_hand_written()
        and not op.has(TILING, r"- 1\w*\) /")
        and op.edit(KERNEL, r"DataCopyPad\(", "DataCopy(")
    )


def missing_part(op: Operator) -> bool:
    op.removed = [p for p in op.files if re.match(r"op_kernel/[^/]*tiling_data\.h", p)]
    return bool(op.removed)


def dropped_dtype(op: Operator) -> bool:
    return op.has(DEFINITION, "DT_FLOAT16") and op.edit(KERNEL, r"\bDTYPE_[A-Z0-9]+\b", "float")


def negative_axis(op: Operator) -> bool:
    wrap = r"if \((\w*(?:axis|dim)\w*) < 0\) \{\s*\1 [^}]*\}"
    return op.has(DEFINITION, r'Attr\("(axis|dim)"') and op.edit("op_host/", wrap, "")


def unguarded_empty(op: Operator) -> bool:
    return op.has(TILING, r"/ inputNum") and op.edit(TILING, r"if \(inputNum == 0\) \{[^}]*\}", "")


def single_buffer(op: Operator) -> bool:
    return op.has(KERNEL, r"InitBuffer\(\w+, BUFFER_NUM") and op.edit(
        KERNEL, r"BUFFER_NUM = 2", "BUFFER_NUM = 1"
    )


PLANTS: dict[str, list[Callable[[Operator], bool]]] = {
    "skeleton": [wrong_unit, wrong_form, lost_double_buffer, spilled_intermediate, one_core],
    "flesh": [
        promised_dtype,
        undocumented_dtype,
        unregistered_dtype,
        changed_default,
        added_attribute,
        renamed_attribute,
        wrong_format,
    ],
    "detail": [
        forbidden_api,
        uncalled_api,
        missing_function,
        wrong_constant,
        unread_attribute,
        whole_tile,
        wrong_rounding,
        lost_precision,
    ],
    "tests": [loose_tolerance, untested_dtype, inflated_count, missing_test, untested_empty],
    "readiness": [
        fixed_rank,
        narrow_count,
        unpadded_tail,
        missing_part,
        dropped_dtype,
        negative_axis,
        unguarded_empty,
        single_buffer,
    ],
}
