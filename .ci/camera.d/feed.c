// feed DEVICE PICTURE.jpg: makes a v4l2loopback device an MJPEG camera that shows one picture.
// It returns once the camera can be opened, and goes on in the background.
#include <err.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define FRAME_INTERVAL_US 100000

static unsigned char jpeg[32 << 20];

static unsigned word_at(ssize_t at) { return jpeg[at] << 8 | jpeg[at + 1]; }

int main(int count, char **arguments) {
    if (count != 3) errx(2, "usage: feed DEVICE PICTURE.jpg");
    ssize_t length = read(open(arguments[2], O_RDONLY), jpeg, sizeof jpeg), frame = 2;
    while (frame + 9 < length && word_at(frame) != 0xFFC0) frame += 2 + word_at(frame + 2);
    if (frame + 9 >= length) errx(1, "%s is not a baseline JPEG", arguments[2]);

    struct v4l2_format format = {
        .type = V4L2_BUF_TYPE_VIDEO_OUTPUT,
        .fmt.pix = {.width = word_at(frame + 7), .height = word_at(frame + 5), .pixelformat = V4L2_PIX_FMT_MJPEG},
    };
    int device = open(arguments[1], O_RDWR);
    if (device < 0 || ioctl(device, VIDIOC_S_FMT, &format) || write(device, jpeg, length) != length || daemon(0, 1))
        err(1, "%s", arguments[1]);
    while (write(device, jpeg, length) == length) usleep(FRAME_INTERVAL_US);
    err(1, "%s", arguments[1]);
}
