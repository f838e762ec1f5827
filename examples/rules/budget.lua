-- Keeps blending out of the places where a game cannot afford it.

rule("solid terrain", function(m)
    if m.tags.terrain and m.class ~= "opaque" then
        error("terrain must be opaque, and this is " .. m.class)
    end
end)

rule("nearly solid", function(m)
    -- Filters and refracting glass let light through whatever their alpha.
    local by_alpha = (m.blending == "alpha" or m.blending == "premultiplied") and not m.separator
    if by_alpha and m.class == "oit" and m.alpha.min >= 0.95 then
        warn(("alpha is never under %.2f; declare it opaque to save the blending"):format(m.alpha.min))
    end
end)
