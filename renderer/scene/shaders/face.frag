precision highp float;
precision highp sampler2DArray;

uniform sampler2DArray array0, array1, array2, array3;
uniform vec3 selectionColour;
uniform float gridStrength;
// For the density view: the texture scale that shows as green.
uniform float usualScale;

in vec4 coordinates;
flat in vec4 surface;
flat in vec4 paint;
flat in int style;
#ifdef DENSITY
in vec3 place;
#endif
#ifdef LIT
uniform sampler2D lightmap;
uniform vec3 horizonColour, zenithColour;
// The slope and offset that turn a pixel's row into its height above the horizon.
uniform vec2 elevationLine;

centroid in vec2 atlasPosition;
#endif

out vec4 fragment;

const float PLAIN = -2.0;
const float LAYERS_PER_ARRAY = 4096.0;
const int NOT_DRAWN = 16;
const int ADDITIVE = 32;
const int UNLIT = 64;

vec4 sampleImage(vec2 texel, vec2 across, vec2 down) {
  float array = floor(surface.z / LAYERS_PER_ARRAY);
  vec3 at = vec3(texel * surface.xy, surface.z - array * LAYERS_PER_ARRAY);
#if defined(FLAT)
  // The smallest mipmap is the image's mean.
  #define SAMPLE(from) vec4(textureLod(from, at, 16.0).rgb, 1.0)
#elif defined(NEAREST)
  // Seen from near, the middle of the texel. An image that was resampled to fit its layer needs that of the layer's too.
  float side = 128.0 * exp2(array);
  vec2 middle = (floor((floor(texel) + 0.5) * surface.xy * side) + 0.5) / side;
  if (all(lessThan(abs(across) + abs(down), vec2(1.0)))) {
    at.xy = middle;
    across = down = vec2(0.0);
  }
  #define SAMPLE(from) textureGrad(from, at, across * surface.xy, down * surface.xy)
#else
  // Every pixel of a face takes the same branch, so the neighbours that choose the mipmap are there.
  #define SAMPLE(from) texture(from, at)
#endif
  // Software renderers run every branch, so arrays that hold nothing are left out.
#if ARRAYS > 3
  if (array == 3.0) return SAMPLE(array3);
#endif
#if ARRAYS > 2
  if (array == 2.0) return SAMPLE(array2);
#endif
#if ARRAYS > 1
  if (array == 1.0) return SAMPLE(array1);
#endif
  return SAMPLE(array0);
}

// From -1 to 1, in squares of side 1. It fades to 0 where they would crowd.
float checker(vec2 at, vec2 footprint) {
  vec2 wave = abs(fract(at / 2.0 + 0.25) - 0.5) * 4.0 - 1.0;
  vec2 side = clamp(wave / (footprint + 1e-6), -1.0, 1.0);
  return side.x * side.y * clamp(2.0 - max(footprint.x, footprint.y) * 2.0, 0.0, 1.0);
}

// Lines one pixel wide, which fade where they would crowd.
float gridLines(vec2 at, vec2 footprint) {
  vec2 pixels = abs(fract(at + 0.5) - 0.5) / (footprint + 1e-6);
  vec2 lines = clamp(1.0 - pixels, 0.0, 1.0) * clamp(1.5 - footprint * 9.0, 0.0, 1.0);
  return max(lines.x, lines.y);
}

vec4 faceColour(vec2 texel, vec2 across, vec2 down) {
  vec2 footprint = abs(across) + abs(down);
  bool isPlain = surface.z == PLAIN;
#if defined(DENSITY)
  float units = length(cross(dFdx(place), dFdy(place)));
  float coarseness = 0.5 * log2(units / (abs(across.x * down.y - across.y * down.x) + 1e-20)) - log2(usualScale);
  vec3 off = coarseness > 0.0 ? vec3(0.95, 0.25, 0.2) : vec3(0.25, 0.45, 1.0);
  vec3 colour = mix(vec3(0.35, 0.75, 0.4), off, min(abs(coarseness) / 2.0, 1.0));
  return vec4(isPlain ? paint.rgb : colour * (1.0 + 0.1 * checker(texel / 16.0, footprint / 16.0)), 1.0);
#elif defined(LIGHTMAP)
  bool hasLuxels = !isPlain && (style & (NOT_DRAWN | UNLIT)) == 0;
  return vec4(isPlain ? paint.rgb : vec3(0.75, 0.72, 0.6) + (hasLuxels ? 0.13 * checker(texel, footprint) : -0.4), 1.0);
#elif defined(FLAT)
  return surface.z < 0.0 ? vec4(paint.rgb, 1.0) : sampleImage(texel, across, down);
#else
  if (surface.z >= 0.0) return sampleImage(texel, across, down);
  return vec4(paint.rgb * (1.0 + (isPlain ? 0.0 : 0.08) * checker(texel / 32.0, footprint / 32.0)), 1.0);
#endif
}

#ifdef LIT
// A software renderer runs both sides of a branch, and skips only texture reads. So only the read is in a branch.
vec3 lightFace(vec4 texel, float gridLine) {
  vec3 luxel = vec3(0.0);
  if (surface.w < 0.0) luxel = textureLod(lightmap, atlasPosition, 0.0).rgb;
#ifdef LIGHT_ONLY
  vec3 lit = luxel + texel.rgb * max(surface.w, 0.0);
#else
  // A fullbright texel has an alpha of 254.
  float fullbright = PASS == 0 ? max(1.0 - abs(texel.a * 255.0 - 254.0), 0.0) : 0.0;
  vec3 lit = applyLight(texel.rgb, getLightFactor(luxel) * (1.0 - fullbright) + max(surface.w, fullbright));
#endif
  // The grid adds just enough light to show the shape of a face in the dark.
  lit += (lit + 0.15) * gridLine;
  float elevation = clamp(gl_FragCoord.y * elevationLine.x + elevationLine.y, 0.0, 1.0);
  vec3 sky = mix(mix(horizonColour, zenithColour, elevation * (2.0 - elevation)), texel.rgb, surface.w);
  return mix(applyFog(lit), sky, float(style >> 7));
}
#endif

void main() {
  vec4 across = dFdx(coordinates);
  vec4 down = dFdy(coordinates);
  vec4 colour = faceColour(coordinates.xy, across.xy, down.xy);
#if PASS == 1
  if (colour.a < 0.5) discard;
#endif
#ifdef LIT
  float gridLine = gridLines(coordinates.zw, abs(across.zw) + abs(down.zw)) * gridStrength;
  vec3 lit = mix(lightFace(colour, gridLine), selectionColour, paint.a);
#else
  // A face that the game leaves out is dimmed and hatched.
  float hatch = fract((gl_FragCoord.x + gl_FragCoord.y) / 10.0) < 0.2 ? 0.3 : 0.0;
  if ((style & NOT_DRAWN) != 0) colour.rgb = colour.rgb * 0.3 + vec3(0.1) + hatch * vec3(1.0, 0.85, 0.35);
  vec3 lit = mix(colour.rgb * surface.w, selectionColour, paint.a);
  float lines = surface.z == PLAIN ? 0.0 : gridLines(coordinates.zw, abs(across.zw) + abs(down.zw));
  // In proportion to the face's own brightness, so that the lines do not drown a dark texture.
  lit = mix(lit, dot(lit, vec3(1.0)) > 1.7 ? vec3(0.0) : lit * 2.2 + 0.25, lines * gridStrength);
#endif
#if PASS == 2
  // Premultiplied, so that an alpha of 0 adds. An image without alpha is made see-through, and none vanishes.
  float alpha = colour.a > 0.99 ? 0.45 : max(colour.a, 0.15);
#ifdef LIT
  // Triggers, clips and hints would otherwise obscure the light behind them.
  if ((style & NOT_DRAWN) != 0 && paint.a == 0.0) alpha *= 0.25;
#endif
  fragment = (style & ADDITIVE) != 0 ? vec4(lit * colour.a, 0.0) : vec4(lit, 1.0) * alpha;
#else
  fragment = vec4(lit, 1.0);
#endif
}
