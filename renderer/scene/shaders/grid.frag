precision highp float;

// The world coordinates of the view's centre, and device pixels per unit.
uniform vec2 centre;
uniform float zoom;
// The spacings of the fine, medium and coarse lines.
uniform vec3 spacings;
uniform vec3 background;
uniform vec3 gridColour;
// Of the axis that runs up, then of the one that runs across.
uniform vec3 axisColours[2];

in vec2 pixel;

out vec4 fragment;

void main() {
  // The stretch of the world that this pixel covers, with the same bias as the edges have.
  vec2 low = centre + (pixel - 0.51) / zoom;
  vec2 high = centre + (pixel + 0.49) / zoom;
  vec3 xs = ceil(high.x / spacings) - ceil(low.x / spacings);
  vec3 ys = ceil(high.y / spacings) - ceil(low.y / spacings);
  vec3 strengths = min(xs + ys, 1.0) * vec3(0.3, 0.6, 1.0);
  vec3 colour = mix(background, gridColour, max(strengths.x, max(strengths.y, strengths.z)));
  if (low.x <= 0.0 && high.x > 0.0) colour = mix(background, axisColours[0], 0.6);
  if (low.y <= 0.0 && high.y > 0.0) colour = mix(background, axisColours[1], 0.6);
  fragment = vec4(colour, 1.0);
}
