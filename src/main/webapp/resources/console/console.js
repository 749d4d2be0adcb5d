// What the pages do in the browser: times in the viewer's zone, selections, and the way from a button to its action.
const cron = (() => {
  const one = selector => document.querySelector(selector);
  const all = selector => [...document.querySelectorAll(selector)];
  const form = one('#act');

  const DATE = {weekday: 'short', year: 'numeric', month: 'short', day: 'numeric'};
  const CLOCK = {hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23'};
  const UNITS = [['year', 31536000], ['month', 2592000], ['day', 86400], ['hour', 3600], ['minute', 60], ['second', 1]];
  const absolute = (date, options) => date.toLocaleString('en-GB', {...DATE, ...CLOCK, ...options}).replaceAll(',', '');

  // The service's clock decides, and the browser's may differ.
  const skew = new Date(one('main').dataset.now) - Date.now();

  function relative(date) {
    const seconds = (date - Date.now() - skew) / 1000;
    const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= 1.5 * length) ?? UNITS.at(-1);
    return new Intl.RelativeTimeFormat('en', {numeric: unit === 'second' ? 'auto' : 'always'}).format(Math.round(seconds / length), unit);
  }

  function wording(time) {
    const date = new Date(time.dateTime);
    switch (time.className) {
      case 'relative':
        return relative(date);
      case 'exact':
        return absolute(date, {fractionalSecondDigits: 3});
      case 'wall': {
        const [, wall, offset] = time.dateTime.match(/(.*?)(Z|[+-][\d:]+)$/);
        return `${absolute(new Date(wall + 'Z'), {timeZone: 'UTC'})} ${offset === 'Z' ? 'UTC' : offset}`;
      }
      default:
        return absolute(date);
    }
  }

  function showTimes() {
    for (const time of all('time:not([title]), time.relative')) {
      time.textContent = wording(time);
      time.title = `${absolute(new Date(time.dateTime), {timeZoneName: 'short'})}\n${time.dateTime}`;
    }
    for (const mark of all('[data-at]')) {
      mark.title = `${absolute(new Date(mark.dataset.at))}: ${mark.title}`;
      delete mark.dataset.at;
    }
  }

  function showSelection() {
    const count = all('.pick-one:checked').length;
    if (one('#selection')) {
      one('#selection').hidden = count === 0;
      one('#selection b').textContent = `${count} selected`;
    }
  }

  function nameOf(ticked) {
    const names = ticked.map(box => box.dataset.name);
    const more = names.length > 5 ? ` and ${names.length - 5} more` : '';
    return names.length === 1 ? names[0] : `${names.length} ${one('#selection').dataset.noun}: ${names.slice(0, 5).join(', ')}${more}`;
  }

  function act(button) {
    const {deed, object, group, name, question} = button.dataset;
    const ticked = object || group ? [] : all('.pick-one:checked');
    form.elements.deed.value = deed;
    form.elements.group.value = group ?? '';
    form.elements.objects.value = object || ticked.map(box => box.value).join(' ');
    if (!question) {
      one('#confirm').click();
      return;
    }
    one('#question').textContent = question.replace('%s', () => name || nameOf(ticked));
    one('#note').hidden = !deed.startsWith('pause');
    one('#confirm span').textContent = button.title;
    one('#confirm').classList.toggle('danger', button.classList.contains('danger'));
    PF('ask').show();
  }

  function switchTheme() {
    const theme = localStorage.getItem('theme') ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
    document.documentElement.style.colorScheme = theme === 'dark' ? 'light' : 'dark';
    localStorage.setItem('theme', document.documentElement.style.colorScheme);
  }

  /** A post that finds its session or view expired comes back as a fresh page, without what was typed. */
  function keepDraft(editor) {
    const draft = JSON.parse(sessionStorage.getItem('draft'));
    sessionStorage.removeItem('draft');
    if (draft && draft.action === editor?.action && !one('#summary, #difference')) {
      draft.values.forEach(([name, value]) => editor.elements[name].value = value);
    }
    editor?.addEventListener('submit', () => sessionStorage.setItem('draft', JSON.stringify({
      action: editor.action,
      values: all('#editor .field [name], #version').map(field => [field.name, field.value]),
    })));
  }

  let posted = false;
  form.addEventListener('submit', event => {
    if (posted) {
      event.preventDefault();
    }
    posted = true;
  });
  document.addEventListener('click', ({target}) => {
    if (target.closest('[data-deed]')) {
      act(target.closest('[data-deed]'));
    } else if (target.closest('#decline')) {
      PF('ask').hide();
    } else if (target.closest('#theme')) {
      switchTheme();
    }
  });
  document.addEventListener('input', ({target}) => {
    if (target.matches('.pick-all')) {
      all('.pick-one').forEach(box => box.checked = target.checked);
    } else if (target.closest('#timing')) {
      previewTiming();
    }
    showSelection();
  });
  // A time that is typed without an offset is the viewer's, and is rewritten so that they see it taken so.
  document.addEventListener('change', ({target}) => {
    const local = target.value?.trim().match(/^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d)?))?$/);
    const date = local && new Date(`${local[1]}T${local[2] ?? '00:00'}`);
    if (target.name?.match(/_at$|^(at|from|to)$/) && date?.getDate() === Number(local?.[1].slice(-2))) {
      target.value = date.toISOString().replace('.000', '');
      target.dispatchEvent(new Event('input', {bubbles: true}));
    }
  });
  // Back must not offer to post a refused form again.
  history.replaceState(null, '', location.href);
  // Empty filters stay out of the address.
  all('form.filters').forEach(filters => filters.addEventListener('formdata', ({formData}) =>
    [...formData].filter(([, value]) => value === '').forEach(([name]) => formData.delete(name))));
  all('select[data-value]').forEach(select => select.value = select.dataset.value);
  one('.field .error')?.previousElementSibling.focus();
  addEventListener('pageshow', () => {
    posted = false;
    showSelection();
  });
  keepDraft(one('#editor'));
  $(document).on('pfAjaxSuccess', () => one('#offline').hidden = true).on('pfAjaxComplete', showTimes);
  showTimes();
  setInterval(showTimes, 1000);

  return {
    /** Not from under someone who is using the page. */
    mayRefresh: () => !document.hidden && !PF('ask').isVisible() && !one('#content :focus-visible') && getSelection().isCollapsed,

    /** A page without typed text is simply fetched again when its view or session has ended. */
    failed(request) {
      const ended = request.status === 401 || request.status === 200;
      if (ended && !one('#editor')) {
        location.reload();
      } else if (ended) {
        one('#offline').textContent = 'This page or your session has expired. Press Save to renew it; what you have typed is kept.';
      }
      one('#offline').hidden = false;
    },
  };
})();
