#include "example_picture.h"

#include "scenes.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

const float *load_example_picture(const char *path)
{
    int width, height;
    stbi_set_flip_vertically_on_load(1);
    const unsigned char *bytes = stbi_load(path, &width, &height, NULL, 4);
    if (!bytes || width != EXAMPLE_WIDTH || height != EXAMPLE_HEIGHT)
        give_up("%s is no picture of an example", path);
    float *picture = keep(malloc(sizeof(float[4]) * width * height));
    for (int i = 0; i < 4 * width * height; i++)
        picture[i] = (float)bytes[i] / 255;
    stbi_image_free((void *)bytes);
    return picture;
}

const Scene *example_scene(const float tints[4][4], float background)
{
    static const float angles[] = {0.3f, 1.2f, 2.3f};
    Scene *scene = empty_scene();
    for (int i = 0; i < 3; i++) {
        scene->background[i] = background;
        scene->quads[i] = upright_quad(0, 0, 4, 1.5f, 1, angles[i] * 57.29578f);
    }
    scene->quads[3] = (Quad){{0, 0, -4}, {2.5f, 0, 0}, {0, 0.1f, 0}, {0}, PANE_OPAQUE};
    scene->count = 4;
    for (int i = 0; i < scene->count; i++)
        memcpy(scene->quads[i].tint, tints[i], sizeof *tints);
    return scene;
}

PictureError example_error(const float *picture)
{
    static const float tints[4][4] = {
        {1, 0.2f, 0.2f, 0.6f}, {0.2f, 1, 0.2f, 0.6f}, {0.2f, 0.2f, 1, 0.6f}, {1, 1, 1, 1}};
    return oracle_error(example_scene(tints, 0.4f), picture, EXAMPLE_WIDTH, EXAMPLE_HEIGHT);
}
