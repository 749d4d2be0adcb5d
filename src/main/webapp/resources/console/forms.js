// What every form does: it is submitted once, shows the inputs that apply, and keeps what was typed.
$(() => {
  const GUARD_MILLIS = 10000;
  const typed = part => $(part).find('.field :input').serialize();
  const editor = one('#editor');
  const served = new Map(all('form.filters, #editor').map(form => [form, typed(form)]));
  const isEdited = form => typed(form) !== served.get(form);
  let previewed = typed(one('#timing'));
  let submitted = null;
  let guardedUntil = 0;

  function followInputs() {
    for (const field of all('.field[data-if*="="]')) {
      const [name, value] = field.dataset.if.split('=');
      field.hidden = document.getElementById(name).value !== value;
    }
    // What a dry run showed is not for other input, nor for input that was refused, so its buttons are put away.
    served.forEach((text, form) => form.closest('section, main').classList.toggle('edited', isEdited(form) || form.matches(':has(.error)')));
    if (typed(one('#timing')) !== previewed) {
      previewed = typed(one('#timing'));
      previewTiming();
    }
  }

  /**
   * What was typed comes back after Back, and after a post that found its session or page expired. The version that
   * it was typed over comes with it, which a browser's own memory of forms would leave out.
   */
  function restoreDraft() {
    const draft = JSON.parse(sessionStorage.getItem('draft'));
    const cameBack = performance.getEntriesByType('navigation')[0].type === 'back_forward';
    const own = editor && draft?.address === one('main').dataset.address;
    if (own && (draft.submitted || cameBack) && !one('#summary, #difference')) {
      draft.values.forEach(([name, value]) => editor.elements.namedItem(name).value = value);
    }
    if (own || draft?.submitted) {
      sessionStorage.removeItem('draft');
    }
  }

  function keepDraft() {
    if (editor && (submitted === editor || isEdited(editor) || one('#summary, #difference'))) {
      sessionStorage.setItem('draft', JSON.stringify({
        address: one('main').dataset.address,
        submitted: submitted === editor,
        values: all('#editor .field [name], #version, #baseline').map(input => [input.name, input.value]),
      }));
    }
  }

  // The guard ends by itself, since nothing tells a page that its user has stopped a post.
  document.addEventListener('submit', event => {
    if (Date.now() < guardedUntil) {
      event.preventDefault();
    } else {
      submitted = event.target;
      guardedUntil = Date.now() + GUARD_MILLIS;
    }
  }, true);

  // The second click of a double click may land on a dialog or a page that the first one has opened.
  ['mousedown', 'click'].forEach(type => document.addEventListener(type, event => {
    if (event.detail > 1 && event.target.closest('[type=submit], [data-action], .ui-widget-overlay')) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true));

  // A picker understands only a whole time, and would put today in the place of any other.
  document.addEventListener('change', ({target}) => {
    const [, date, hour, minute] = (target.matches('.ui-calendar > input') && target.value.trim().match(/^(\d{4}-\d\d-\d\d)(?:[ T](\d\d?):(\d\d))?$/)) || [];
    if (date) {
      const wholeDay = target.closest('.end_time') ? '23:59:59' : '00:00:00';
      $(target).val(`${date} ${hour ? `${hour.padStart(2, '0')}:${minute}:00` : wholeDay}`).trigger('input');
    }
  });

  // Enter would only close an open list of suggestions.
  document.addEventListener('keydown', event => {
    if (event.key === 'Enter' && event.target.matches('.ui-autocomplete-input') && !$('.ui-autocomplete-item.ui-state-highlight').is(':visible')) {
      event.preventDefault();
      event.stopPropagation();
      event.target.form.querySelector('[type=submit]').click();
    }
  }, true);

  // Pickers and suggestions fill their inputs on a click or a key, with no event of their own.
  ['input', 'click', 'keyup'].forEach(type => document.addEventListener(type, () => setTimeout(followInputs), true));
  addEventListener('pagehide', keepDraft);
  addEventListener('pageshow', () => [submitted, guardedUntil] = [null, 0]);

  all('details[data-open=true], details:has(.error)').forEach(details => details.open = true);
  restoreDraft();
  followInputs();
  one('.field:has(.error) :is(input, select, textarea)')?.focus();
});
