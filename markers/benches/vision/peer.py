"""Times zxing-cpp on one JPEG enlarged twice, with every extra search off, and prints the result as JSON.

Needs: pip install zxing-cpp opencv-python-headless
"""

import json
import sys
import time
from collections.abc import Callable
from typing import TypeVar

import cv2
import zxingcpp

T = TypeVar("T")


def least_cpu_ms(work: Callable[[], T], runs: int) -> tuple[float, T]:
    """The CPU time of the quickest run, and what the work gives."""
    result, times = work(), []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    return min(times), result


def main(path: str, runs: int, binariser: str) -> None:
    cv2.setNumThreads(1)
    decode_ms, grey = least_cpu_ms(lambda: cv2.imread(path, cv2.IMREAD_GRAYSCALE), runs)
    if grey is None:
        sys.exit(f"{path} cannot be read")

    qr_only = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    large = cv2.resize(grey, None, fx=2, fy=2)

    def read() -> list[str]:
        cv2.resize(grey, None, dst=large, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
        codes = zxingcpp.read_barcodes(
            large,
            formats=qr_only,
            try_rotate=False,
            try_downscale=False,
            try_invert=False,
            binarizer=zxingcpp.Binarizer.__members__[binariser],
        )
        return [code.text for code in codes]

    read_ms, texts = least_cpu_ms(read, runs)
    print(json.dumps({"decode_ms": decode_ms, "read_ms": read_ms, "texts": texts}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3])
