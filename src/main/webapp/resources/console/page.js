// What every page does: relative times, the theme, and staying up to date or saying that it is not.
const one = selector => document.querySelector(selector);
const all = selector => [...document.querySelectorAll(selector)];

const cron = (() => {
  const UNITS = [['year', 31536000], ['month', 2592000], ['day', 86400], ['hour', 3600], ['minute', 60], ['second', 1]];

  // The service's clock decides, and the browser's may differ.
  const skew = new Date(one('main').dataset.now) - Date.now();

  function showRelativeTimes() {
    for (const time of all('time.relative')) {
      const ahead = (new Date(time.dateTime) - Date.now() - skew) / 1000;
      // A fire that has come since the last refresh is not late.
      const seconds = ahead < 0 && ahead > -10 && time.closest('#coming') ? 0 : ahead;
      const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= 1.5 * length) ?? UNITS.at(-1);
      time.textContent = new Intl.RelativeTimeFormat('en', {numeric: unit === 'second' ? 'auto' : 'always'}).format(Math.round(seconds / length), unit);
    }
  }

  function showStale(why) {
    one('#stale').textContent = why;
    one('#stale').hidden = !why;
  }

  /** A page without typed text is simply fetched again when its view or session has ended. */
  function requestFailed(event, request) {
    if (request.status === 401 && !one('#editor')) {
      location.reload();
    } else if (request.status === 401) {
      showStale('This page or your session has expired. Press Save to renew it; what you have typed is kept.');
    } else if (request.status === 503) {
      showStale('This node is stopping, or cannot reach the identity provider, so the page is out of date.');
    } else if (request.statusText !== 'abort') {
      showStale('This node does not answer, so the page is out of date.');
    }
  }

  one('#theme').addEventListener('click', () => {
    const theme = localStorage.getItem('theme') ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
    document.documentElement.style.colorScheme = theme === 'dark' ? 'light' : 'dark';
    localStorage.setItem('theme', document.documentElement.style.colorScheme);
  });

  // A form posts to an address of its own. Back and reloading must fetch the page, and not post again.
  history.replaceState(null, '', one('main').dataset.address + location.hash);

  // Otherwise a typed time would be read in another zone than the one that the page names.
  if (!zoneWasKnown && hasZoneCookie()) {
    location.reload();
  }

  addEventListener('pageshow', () => one('#environment').reset());
  $(document).on('pfAjaxError', requestFailed).on('pfAjaxSuccess', () => showStale(''));
  showRelativeTimes();
  setInterval(showRelativeTimes, 1000);

  const controls = () => all('#heading :is(a, button), #content :is(a, button)');
  const identity = control => control.ariaLabel ?? control.href;
  let focused;

  return {
    /** It would take away text that someone is about to copy, so then it waits, and says so. */
    beforeRefresh() {
      const selecting = !getSelection().isCollapsed && getSelection().containsNode(one('#content'), true);
      if (selecting) {
        showStale('This page is not being updated while text is selected.');
      }
      focused = controls().filter(control => control === document.activeElement).map(identity)[0];
      return !selecting && !document.hidden;
    },

    afterRefresh() {
      showRelativeTimes();
      if (focused && document.activeElement === document.body) {
        controls().find(control => identity(control) === focused)?.focus({preventScroll: true});
      }
    },

    switchEnvironment() {
      one('#switch').click();
      return false;
    },
  };
})();
