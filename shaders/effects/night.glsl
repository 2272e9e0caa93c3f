// Moonlight: dim and blue, with the colours kept only around the middle of the screen.
vec4 effect(vec2 uv) {
    vec3 color = scene(uv).rgb;
    vec3 moonlit = mix(vec3(luminance(color)), color, 0.25) * vec3(0.24, 0.32, 0.58);

    float from_middle = length((uv - 0.5) * u_resolution) / u_resolution.y;
    float lantern = 1.0 - smoothstep(0.06, 0.42 + 0.006 * sin(u_time * 7.0), from_middle);
    return vec4(mix(moonlit, color * vec3(1.0, 0.88, 0.7), lantern), 1.0);
}
