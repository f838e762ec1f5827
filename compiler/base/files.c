#include "system/files.h"
#include "base/limits.h"
#include "base/session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

int oitc_read_file(void *user, const char *path, char **data, size_t *size)
{
    (void)user;
    return file_read(path, LIMIT_FILE_BYTES, data, size);
}

void add_dependency(Session *session, const char *path)
{
    if (table_get(&session->dependency_set, path))
        return;
    const char *copy = string_copy(session->arena, path, strlen(path));
    table_set(&session->dependency_set, copy, copy);
    ARRAY_PUSH(session->arena, session->dependencies, copy);
}

static int read_file(Session *session, const char *path, size_t limit, char **data, size_t *size)
{
    const oitc_desc *desc = session->desc;
    *data = NULL;
    *size = 0;
    int error = desc->read_file ? desc->read_file(desc->user, path, data, size)
                                : file_read(path, limit, data, size);
    if (error)
        return error;
    add_dependency(session, path);
    if (*size <= limit)
        return 0;
    free(*data);
    *data = NULL;
    return EFBIG;
}

static bool report_unread(Session *session, const char *path, Place place, size_t limit, int error)
{
    if (error == EFBIG)
        return report_error(session, place, "'%s' is over the file size limit of %zu MB", path,
                            limit >> 20);
    return report_error(session, place, "cannot read '%s': %s", path,
                        error == ENODEV ? "not a regular file" : strerror(error));
}

bool read_binary(Session *session, const char *path, Place named_at, char **data, size_t *size)
{
    int error = read_file(session, path, LIMIT_FILE_BYTES, data, size);
    return !error || report_unread(session, path, named_at, LIMIT_FILE_BYTES, error);
}

static const Source *keep_source(Session *session, const char *path, const char *data, size_t size)
{
    char *text = arena_allocate(session->arena, size + 1);
    size_t length = 0;
    for (size_t i = size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < size; i++) {
        if (data[i] != '\r')
            text[length++] = data[i];
        else if (i + 1 == size || data[i + 1] != '\n')
            text[length++] = '\n';
    }
    Source *source = ARENA_NEW(session->arena, Source);
    *source = (Source){string_copy(session->arena, path, strlen(path)), text, length};
    table_set(&session->sources, source->path, source);
    return source;
}

const Source *add_source(Session *session, const char *path, const char *text)
{
    const Source *known = table_get(&session->sources, path);
    return known ? known : keep_source(session, path, text, strlen(text));
}

const Source *find_source(Session *session, const char *path, Place named_at, bool *absent)
{
    *absent = false;
    const Source *known = table_get(&session->sources, path);
    if (known)
        return known;
    char *data = NULL;
    size_t size = 0;
    int error = read_file(session, path, LIMIT_SOURCE_BYTES, &data, &size);
    if (error) {
        *absent = error == ENOENT || error == ENOTDIR;
        if (!*absent)
            report_unread(session, path, named_at, LIMIT_SOURCE_BYTES, error);
        return NULL;
    }
    arena_adopt(session->arena, data);
    size = data ? size : 0; /* a callback may give no memory for an empty file */
    if (size && memchr(data, '\0', size)) {
        report_error(
            session, (Place){path, 1, 1},
            "this is not UTF-8 text: it holds zero bytes, as UTF-16 does; save it as UTF-8");
        return NULL;
    }
    return keep_source(session, path, data, size);
}

const Source *read_source(Session *session, const char *path, Place named_at)
{
    bool absent = false;
    const Source *source = find_source(session, path, named_at, &absent);
    if (absent)
        report_unread(session, path, named_at, LIMIT_SOURCE_BYTES, ENOENT);
    return source;
}
