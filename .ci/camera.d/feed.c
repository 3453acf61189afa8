// feed DEVICE FORMAT WIDTH HEIGHT FRAME: makes a v4l2loopback device a camera that shows one frame, at 29.97 a second
// by its own account. It returns once the camera can be opened, and goes on in the background.
#include <err.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define FRAME_INTERVAL_US 200000

static unsigned char frame[32 << 20];

int main(int count, char **arguments) {
    if (count != 6) errx(2, "usage: feed DEVICE FORMAT WIDTH HEIGHT FRAME");
    const char *code = arguments[2];
    ssize_t length = read(open(arguments[5], O_RDONLY), frame, sizeof frame);
    struct v4l2_format format = {
        .type = V4L2_BUF_TYPE_VIDEO_OUTPUT,
        .fmt.pix = {
            .width = atoi(arguments[3]),
            .height = atoi(arguments[4]),
            .pixelformat = v4l2_fourcc(code[0], code[1], code[2], code[3]),
        },
    };
    struct v4l2_streamparm rate = {.type = V4L2_BUF_TYPE_VIDEO_OUTPUT, .parm.output.timeperframe = {1001, 30000}};
    int device = open(arguments[1], O_RDWR);
    if (device < 0 || ioctl(device, VIDIOC_S_FMT, &format) || ioctl(device, VIDIOC_S_PARM, &rate) ||
        write(device, frame, length) != length || daemon(0, 1))
        err(1, "%s", arguments[1]);
    while (write(device, frame, length) == length) usleep(FRAME_INTERVAL_US);
    err(1, "%s", arguments[1]);
}
