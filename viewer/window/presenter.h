/* Puts a texture on the default framebuffer. */
#ifndef VIEWER_PRESENTER_H
#define VIEWER_PRESENTER_H

#include "draw/target.h"
#include "oitc.h"

/* 0 shows red, green and blue together; the others show one of the four channels in grey. */
enum { CHANNEL_CHOICES = 5 };

typedef struct Presenter {
    oit_context *oit;
    oitc_result *compiled;
    oit_material *flat, *layered; /* for a plain texture, and for an array */
    Target sampling;              /* a small copy of a buffer, from which its range is read */
} Presenter;

/* False after printing why. */
bool presenter_create(Presenter *presenter, oit_context *oit);
void presenter_destroy(Presenter *presenter);

/* The window has the target's size. */
void present_picture(const Presenter *presenter, const Target *target);

/* Stretches each channel's own range from black to white. */
void present_buffer(const Presenter *presenter, const oit_buffer *buffer, int layer, int channel,
                    int width, int height);

#endif
