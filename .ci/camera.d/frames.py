"""frames.py PICTURE.jpg FOLDER: writes the picture as a camera sends it, in a file for each format. Prints its size."""

import shutil
import sys
from pathlib import Path

import cv2
import numpy as np

folder, picture = Path(sys.argv[2]), cv2.imread(sys.argv[1])
if picture is None:
    sys.exit(f"{sys.argv[1]} is not a picture")
height, width = picture.shape[:2]
# OpenCV gives video levels, as cameras do.
planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).ravel()
luma, chroma = planes[: width * height], planes[width * height :].reshape(2, height // 2, width // 2)
pairs = np.stack(list(chroma), -1)
each_row = pairs.repeat(2, 0).ravel()
frames = {
    "YU12": planes,
    "NV12": np.concatenate([luma, pairs.ravel()]),
    "YUYV": np.stack([luma, each_row], -1),
    "UYVY": np.stack([each_row, luma], -1),
    "GREY": cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY),
}
for name, frame in frames.items():
    (folder / name).write_bytes(frame.tobytes())
shutil.copyfile(sys.argv[1], folder / "MJPG")
print(width, height)
