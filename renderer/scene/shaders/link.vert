precision highp float;

uniform vec3 eye;
uniform mat4 projection;
uniform mat4 selectionTransform;
// Half the view's size in CSS pixels.
uniform vec2 halfView;
uniform vec3 linkColours[4];
uniform vec2 opacities;

// The share of the way along the link, then pixels along and across it.
in vec3 position;
// For each link: its ends, each with 1 if it is selected, and its kind.
in vec4 start;
in vec4 end;
in float kind;

flat out vec4 colour;
out float fade;

const float NEAR = 2.5;

vec4 project(vec4 point) {
  vec3 world = point.w > 0.0 ? (selectionTransform * vec4(point.xyz, 1.0)).xyz : point.xyz;
  return projection * vec4(world - eye, 1.0);
}

void main() {
  vec4 a = project(start);
  vec4 b = project(end);
  bool isFlat = projection[3][3] == 1.0;
  bool isBehind = !isFlat && max(a.w, b.w) < NEAR;
  if (!isFlat && a.w < NEAR) a = mix(a, b, (NEAR - a.w) / (b.w - a.w));
  else if (!isFlat && b.w < NEAR) b = mix(b, a, (NEAR - b.w) / (a.w - b.w));
  vec2 way = (b.xy / b.w - a.xy / a.w) * halfView;
  vec2 along = normalize(way);
  vec4 place = mix(a, b, position.x);
  // The heads of short arrows shrink, or those of a distant crowd would run together.
  vec2 pixels = position.yz * (position.y == 0.0 ? 1.0 : min(1.0, length(way) / 32.0));
  place.xy += (along * pixels.x + vec2(-along.y, along.x) * pixels.y) / halfView * place.w;
  colour = vec4(linkColours[int(kind)], opacities.x);
  fade = 1.0;
  gl_Position = isBehind || length(way) < 0.01 ? vec4(2.0, 2.0, 2.0, 1.0) : place;
}
