#include "spy.h"

#include "headless.h"
#include "support.h"

#include <GLES3/gl3.h>
#include <string.h>

Spy spy;
static GLenum pending_error;

static void link_program(GLuint program)
{
    spy.links++;
    glLinkProgram(program);
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count)
{
    spy.draws++;
    glDrawArrays(mode, first, count);
}

static void invalidate(GLenum target, GLsizei count, const GLenum *attachments)
{
    spy.invalidations++;
    glInvalidateFramebuffer(target, count, attachments);
}

static GLenum get_error(void)
{
    GLenum error = pending_error;
    spy.waits++;
    pending_error = GL_NO_ERROR;
    return error ? error : glGetError();
}

static void get_answer(GLuint query, GLenum name, GLuint *value)
{
    glGetQueryObjectuiv(query, name, value);
    if (spy.answers_lag && name == GL_QUERY_RESULT_AVAILABLE)
        *value = GL_FALSE;
    spy.waits += spy.answers_lag && name == GL_QUERY_RESULT;
}

static void get_integers(GLenum name, GLint *values)
{
    glGetIntegerv(name, values);
    if (name == GL_MAX_DRAW_BUFFERS && spy.draw_buffers)
        *values = spy.draw_buffers;
    if (name == GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS && spy.texture_units)
        *values = spy.texture_units;
}

static void clear_buffer(GLenum buffer, GLint index, const GLfloat *value)
{
    GLint bits = 0;
    spy.clears++;
    if (buffer == GL_COLOR && (spy.half_floats_never_clear || spy.floats_never_clear))
        glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + index,
                                              GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE, &bits);
    if (!(bits == 16 && spy.half_floats_never_clear) && !(bits == 32 && spy.floats_never_clear))
        glClearBufferfv(buffer, index, value);
}

static GLint integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static GLint samples_of(GLuint framebuffer)
{
    GLint held = integer(GL_DRAW_FRAMEBUFFER_BINDING);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    GLint samples = integer(GL_SAMPLES);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, held);
    return samples;
}

static void bind_framebuffer(GLenum target, GLuint framebuffer)
{
    if (spy.samples_lose_depth && target != GL_READ_FRAMEBUFFER && integer(GL_SAMPLES) &&
        integer(GL_DRAW_FRAMEBUFFER_BINDING) != (GLint)framebuffer) {
        GLint writes = integer(GL_DEPTH_WRITEMASK), scissors = glIsEnabled(GL_SCISSOR_TEST);
        glDepthMask(GL_TRUE);
        glDisable(GL_SCISSOR_TEST);
        glClearBufferfv(GL_DEPTH, 0, &(float){1});
        glDepthMask(writes);
        (scissors ? glEnable : glDisable)(GL_SCISSOR_TEST);
    }
    glBindFramebuffer(target, framebuffer);
}

/* The runtime attaches a depth of its own making with its stencil, and a host's apart from that. */
static void attach_renderbuffer(GLenum target, GLenum point, GLenum kind, GLuint renderbuffer)
{
    bool ignored = spy.shared_depth_is_ignored && point != GL_DEPTH_STENCIL_ATTACHMENT &&
                   point != GL_COLOR_ATTACHMENT0;
    glFramebufferRenderbuffer(target, point, kind, ignored ? 0 : renderbuffer);
}

static void query_attachment(GLenum target, GLenum point, GLenum name, GLint *value)
{
    enum { TEXTURE_SAMPLES_EXT = 0x8D6C };
    if (spy.attachment_queries_fail)
        pending_error = GL_INVALID_OPERATION;
    else if (name == TEXTURE_SAMPLES_EXT && spy.more_extensions)
        *value = integer(GL_SAMPLES);
    else
        glGetFramebufferAttachmentParameteriv(target, point, name, value);
}

static const char *without_hidden(const char *extensions)
{
    char *text = format_text("%s", extensions);
    for (char *word = text; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (strstr(format_text("%s ", spy.hidden_extensions), format_text("-%.*s ", length, word)))
            memset(word, ' ', length);
        word += length;
    }
    return text;
}

static const char *with_version_number(const char *version)
{
    int number = (int)strcspn(version, "0123456789");
    return format_text("%.*s%s%s", number, version, spy.version_number,
                       version + number + strlen("3.0"));
}

static const char *get_string(GLenum name)
{
    const char *text = (const char *)glGetString(name);
    if (text && name == GL_EXTENSIONS && spy.hidden_extensions)
        text = without_hidden(text);
    if (text && name == GL_VERSION && spy.version_number)
        text = with_version_number(text);
    if (name == GL_EXTENSIONS && spy.more_extensions)
        return format_text("%s %s", text, spy.more_extensions);
    return name == GL_VERSION && spy.version ? spy.version : text;
}

static void set_source(GLuint shader, GLsizei count, const char *const *texts, const GLint *sizes)
{
    GLint type = 0;
    if (spy.prelude)
        glGetShaderiv(shader, GL_SHADER_TYPE, &type);
    if (type != GL_FRAGMENT_SHADER) {
        glShaderSource(shader, count, texts, sizes);
        return;
    }
    const char *whole = "";
    for (int i = 0; i < count; i++)
        whole = format_text("%s%s", whole, texts[i]);
    int version = (int)strcspn(whole, "\n");
    whole = format_text("%.*s\n%s%s", version, whole, spy.prelude(whole), whole + version);
    glShaderSource(shader, 1, &whole, NULL);
}

static bool reads_floats(GLbitfield mask)
{
    GLint type = 0;
    if (mask == GL_COLOR_BUFFER_BIT)
        glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                              GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, &type);
    return type == GL_FLOAT;
}

static void make_samples(GLenum target, GLsizei samples, GLenum format, GLsizei width,
                         GLsizei height)
{
    if (spy.most_float_samples && samples > spy.most_float_samples && format == GL_RGBA16F)
        pending_error = GL_OUT_OF_MEMORY;
    else
        glRenderbufferStorageMultisample(target, samples, format, width, height);
}

static void blit(GLint left, GLint bottom, GLint right, GLint top, GLint to_left, GLint to_bottom,
                 GLint to_right, GLint to_top, GLbitfield mask, GLenum filter)
{
    spy.blits++;
    spy.slow_stencil_blits += (mask & GL_STENCIL_BUFFER_BIT) &&
                              (left || bottom || samples_of(integer(GL_READ_FRAMEBUFFER_BINDING)));
    if (spy.blits_fail)
        pending_error = GL_INVALID_OPERATION;
    else if (!spy.blits_do_nothing && !(spy.averages_do_nothing && reads_floats(mask)))
        glBlitFramebuffer(left, bottom, right, top, to_left, to_bottom, to_right, to_top, mask,
                          filter);
}

static bool has_memory(void)
{
    spy.textures_made++;
    spy.textures_left -= spy.textures_left > 1;
    if (spy.textures_left != 1)
        return true;
    pending_error = GL_OUT_OF_MEMORY;
    return false;
}

static void make_texture(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height,
                         GLint border, GLenum format, GLenum type, const void *texels)
{
    if (has_memory())
        glTexImage2D(target, level, internal, width, height, border, format, type, texels);
}

static void make_array(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height,
                       GLsizei layers, GLint border, GLenum format, GLenum type, const void *texels)
{
    if (has_memory())
        glTexImage3D(target, level, internal, width, height, layers, border, format, type, texels);
}

void *spy_get_proc(const char *name)
{
    typedef void (*Function)(void);
    static const struct {
        const char *name;
        Function function;
    } spies[] = {
        {"glLinkProgram", (Function)link_program},
        {"glDrawArrays", (Function)draw_arrays},
        {"glInvalidateFramebuffer", (Function)invalidate},
        {"glGetError", (Function)get_error},
        {"glGetQueryObjectuiv", (Function)get_answer},
        {"glGetIntegerv", (Function)get_integers},
        {"glClearBufferfv", (Function)clear_buffer},
        {"glBlitFramebuffer", (Function)blit},
        {"glTexImage2D", (Function)make_texture},
        {"glTexImage3D", (Function)make_array},
        {"glBindFramebuffer", (Function)bind_framebuffer},
        {"glFramebufferRenderbuffer", (Function)attach_renderbuffer},
        {"glGetFramebufferAttachmentParameteriv", (Function)query_attachment},
        {"glRenderbufferStorageMultisample", (Function)make_samples},
        {"glGetString", (Function)get_string},
        {"glShaderSource", (Function)set_source},
    };
    void *address = headless_get_proc(name);
    for (size_t i = 0; i < sizeof spies / sizeof *spies; i++)
        if (!strcmp(name, spies[i].name))
            memcpy(&address, &spies[i].function, sizeof address);
    return address;
}
