// A page's clock, set by the test.

/** A script that makes the global `now` the page's time. */
export const clockAt = (time) => `<script>
  window.now = ${time};
  Date = class extends Date {
    constructor(...parts) { super(...(parts.length ? parts : [now])) }
    static now() { return now }
  };
</script>`;
