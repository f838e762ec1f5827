-- Lettering and fences are often flagged as blended only for the sake of smooth edges.

local MOST_PARTIAL = 0.05

rule("antialiased", function(m)
    if m.class ~= "prepass" then
        return
    end
    -- Anything that the engine can change might be a fade.
    for _, parameter in pairs(m.parameters) do
        if parameter.value and not parameter.fixed then
            return
        end
    end
    local cut
    for name, texture in pairs(m.textures) do
        if texture.partial > MOST_PARTIAL then
            return
        elseif texture.hole > 0 then
            cut = name
        end
    end
    if cut then
        local share = 100 * m.textures[cut].partial
        return { class = "cutout", why = ("only %.1f%% of '%s' is partial"):format(share, cut) }
    end
end)
