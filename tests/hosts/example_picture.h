/* All the examples draw the same three panes and a bar. */
#ifndef TEST_EXAMPLE_PICTURE_H
#define TEST_EXAMPLE_PICTURE_H

#include "oracle.h"

enum { EXAMPLE_WIDTH = 640, EXAMPLE_HEIGHT = 360 };

/* An image file as RGBA, bottom row first, with its values as they are stored. */
const float *load_example_picture(const char *path);

/* Each pane's tint, then the bar's; over a grey. */
const Scene *example_scene(const float tints[4][4], float background);
PictureError example_error(const float *picture);

#endif
