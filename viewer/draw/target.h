/* The framebuffer that a scene is drawn into, in linear light. */
#ifndef VIEWER_TARGET_H
#define VIEWER_TARGET_H

#include "output/picture.h"

#include <GLES3/gl3.h>

/* In falling order of precision. */
typedef enum TargetFormat {
    TARGET_RGBA32F,
    TARGET_RGBA16F,
    TARGET_SRGB8,
    TARGET_FORMAT_COUNT
} TargetFormat;

extern const char *const target_format_names[TARGET_FORMAT_COUNT];

typedef struct Target {
    GLuint framebuffer, depth;
    GLuint color; /* a texture, of one sample */
    /* With several samples, `framebuffer` holds this renderbuffer, and `resolved` holds `color`. */
    GLuint color_samples, resolved;
    TargetFormat format;
    int width, height;
    int samples; /* as the device gave them: at least as many as were asked for */
} Target;

/* The most samples that the device has for `best` or a format after it; at least 1. */
int target_most_samples(TargetFormat best);

/* Takes the first format from `best` on that the device blends with so many samples. False after
 * printing why not. */
bool target_create(Target *target, int width, int height, int samples, TargetFormat best);
void target_destroy(Target *target);

/* Brings `color` up to date, and binds the framebuffer that holds it. */
void target_resolve(const Target *target);

/* `picture` has the target's size. */
void target_read(const Target *target, Picture picture);

#endif
