#include "draw/target.h"

#include "complain.h"

#include <string.h>

const char *const target_format_names[TARGET_FORMAT_COUNT] = {"rgba32f", "rgba16f", "srgb8"};

static const GLenum gl_formats[TARGET_FORMAT_COUNT] = {GL_RGBA32F, GL_RGBA16F, GL_SRGB8_ALPHA8};

static bool has_extension(const char *name)
{
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0)
            return true;
    return false;
}

static bool is_advertised(TargetFormat format)
{
    bool floats = has_extension("GL_EXT_color_buffer_float");
    if (format == TARGET_RGBA32F)
        return floats && has_extension("GL_EXT_float_blend");
    return format == TARGET_SRGB8 || floats || has_extension("GL_EXT_color_buffer_half_float");
}

/* 0 if the device cannot blend the format at all. */
static int most_samples_of(TargetFormat format)
{
    if (!is_advertised(format))
        return 0;
    GLint color = 1, depth = 1;
    glGetInternalformativ(GL_RENDERBUFFER, gl_formats[format], GL_SAMPLES, 1, &color);
    glGetInternalformativ(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, GL_SAMPLES, 1, &depth);
    glGetError(); /* a device may refuse to be asked about floats */
    int most = color < depth ? color : depth;
    return most > 1 ? most : 1;
}

int target_most_samples(TargetFormat best)
{
    int most = 1;
    for (TargetFormat format = best; format < TARGET_FORMAT_COUNT; format++) {
        int samples = most_samples_of(format);
        most = samples > most ? samples : most;
    }
    return most;
}

static GLuint bind_new_framebuffer(void)
{
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

static GLuint attach_renderbuffer(const Target *target, GLenum attachment, GLenum format)
{
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    /* To GL, 1 asks for the fewest of several samples. */
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, target->samples > 1 ? target->samples : 0,
                                     format, target->width, target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

static bool allocate(Target *target)
{
    GLenum format = gl_formats[target->format];
    glGenTextures(1, &target->color);
    glBindTexture(GL_TEXTURE_2D, target->color);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, target->width, target->height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, 0);
    target->framebuffer = bind_new_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->color, 0);
    if (target->samples > 1) {
        target->resolved = target->framebuffer;
        target->framebuffer = bind_new_framebuffer();
        target->color_samples = attach_renderbuffer(target, GL_COLOR_ATTACHMENT0, format);
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &target->samples);
    }
    target->depth = attach_renderbuffer(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    return glGetError() == GL_NO_ERROR && complete;
}

bool target_create(Target *target, int width, int height, int samples, TargetFormat best)
{
    for (TargetFormat format = best; format < TARGET_FORMAT_COUNT; format++) {
        *target = (Target){.format = format, .width = width, .height = height, .samples = samples};
        if (most_samples_of(format) >= samples && allocate(target))
            return true;
        target_destroy(target);
    }
    if (samples > target_most_samples(best))
        return complain("this device has at most %d samples a pixel, not %d",
                        target_most_samples(best), samples);
    return complain("this device cannot draw a picture of %dx%d", width, height);
}

void target_destroy(Target *target)
{
    glDeleteFramebuffers(2, (const GLuint[]){target->framebuffer, target->resolved});
    glDeleteRenderbuffers(2, (const GLuint[]){target->depth, target->color_samples});
    glDeleteTextures(1, &target->color);
    *target = (Target){0};
}

void target_resolve(const Target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (!target->resolved)
        return;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->resolved);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, target->resolved);
}

void target_read(const Target *target, Picture picture)
{
    bool bytes = target->format == TARGET_SRGB8;
    target_resolve(target);
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, bytes ? GL_UNSIGNED_BYTE : GL_FLOAT,
                 picture.rgba);
    /* From the end, so that no float lands on a byte that is yet to be read. */
    for (size_t i = bytes ? 4 * picture_pixel_count(picture) : 0; i-- > 0;) {
        float stored = (float)((const unsigned char *)picture.rgba)[i] / 255;
        picture.rgba[i] = i % 4 == 3 ? stored : linear_from_srgb(stored);
    }
}
