/* Images and buffers: in the file, in data URIs, or beside it. */
#include "gltf/model.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static bool is_data_uri(const cJSON *uri)
{
    return string_starts_with(uri->valuestring, "data:");
}

static bool decode_data_uri(const Model *model, const cJSON *uri, oitc_bytes *bytes)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static const char marker[] = ";base64,";
    unsigned char digits[256] = {0}; /* one more than their value */
    for (int i = 0; i < 64; i++)
        digits[(unsigned char)alphabet[i]] = (unsigned char)(i + 1);
    const char *at = strstr(uri->valuestring, marker);
    if (!at)
        return report_error(model->session, model_place(model, uri), "a data URI must be base64");
    char *data = arena_allocate(model->session->arena, strlen(at) / 4 * 3 + 3);
    *bytes = (oitc_bytes){data, 0};
    uint32_t bits = 0;
    int bit_count = 0;
    for (at += strlen(marker); *at && *at != '='; at++) {
        unsigned digit = digits[(unsigned char)*at];
        if (!digit && !isspace((unsigned char)*at))
            return report_error(model->session, model_place(model, uri),
                                "this data URI holds a character that is not base64");
        bits = digit ? bits << 6 | (digit - 1) : bits;
        bit_count += digit ? 6 : 0;
        if (bit_count >= 8) {
            bit_count -= 8;
            data[bytes->size++] = (char)(bits >> bit_count);
        }
    }
    return true;
}

/* The file's name. NULL after reporting why. */
static const char *decode_file_uri(const Model *model, const cJSON *uri)
{
    Value value = {.kind = VALUE_STRING,
                   .place = model_place(model, uri),
                   .text = path_from_uri(model->session->arena, uri->valuestring)};
    const char *checked = NULL;
    if (!value_to_string(model->session, &value, "a 'uri'", &checked))
        return NULL;
    if (!strstr(checked, "://"))
        return checked;
    report_error(model->session, value.place,
                 "'%s' is not a relative path; put the file beside the model", checked);
    return NULL;
}

static bool read_buffer(Model *model, int index, oitc_bytes *bytes)
{
    Session *session = model->session;
    const cJSON *buffer = model->items[BUFFERS].items[index], *uri = json_find(buffer, "uri");
    if (!uri) {
        *bytes = index == 0 ? model->binary : (oitc_bytes){0};
        return bytes->data ||
               report_error(session, model_place(model, buffer),
                            "buffers[%d] has no 'uri', and no chunk holds it", index);
    }
    if (is_data_uri(uri))
        return decode_data_uri(model, uri, bytes);
    const char *name = decode_file_uri(model, uri);
    char *data = NULL;
    if (!name || !read_binary(session, path_beside(session->arena, model->path, name),
                              model_place(model, uri), &data, &bytes->size))
        return false;
    arena_adopt(session->arena, data);
    bytes->data = data;
    return true;
}

static bool read_view(Model *model, const cJSON *view, oitc_bytes *bytes)
{
    int index = (int)json_number(view, "buffer", 0);
    oitc_bytes *buffer = &model->buffers[index];
    if (!buffer->data && !read_buffer(model, index, buffer))
        return false;
    double offset = json_number(view, "byteOffset", 0), length = json_number(view, "byteLength", 0);
    if (length == 0 || offset + length > (double)buffer->size)
        return report_error(model->session, model_place(model, view),
                            "this bufferView is empty, or runs past the %zu bytes of its buffer",
                            buffer->size);
    *bytes = (oitc_bytes){buffer->data + (size_t)offset, (size_t)length};
    return true;
}

const Frame *model_image(Model *model, int index)
{
    Arena *arena = model->session->arena;
    if (model->images[index].name)
        return &model->images[index];
    const cJSON *image = model->items[IMAGES].items[index], *uri = json_find(image, "uri");
    const cJSON *view = model_item(model, BUFFER_VIEWS, image, "bufferView");
    Frame frame = {.place = model_place(model, image)};
    if (!uri == !view) {
        report_error(model->session, frame.place, "images[%d] needs one of 'uri' and 'bufferView'",
                     index);
        return NULL;
    }
    if (uri && !is_data_uri(uri)) {
        frame.name = decode_file_uri(model, uri);
        if (!frame.name)
            return NULL;
        frame.path = path_beside(arena, model->path, frame.name);
    } else {
        if (!(view ? read_view(model, view, &frame.bytes)
                   : decode_data_uri(model, uri, &frame.bytes)))
            return NULL;
        frame.name = string_format(arena, "%s#image%d",
                                   material_safe_name(arena, path_name(model->path)), index);
    }
    model->images[index] = frame;
    return &model->images[index];
}
