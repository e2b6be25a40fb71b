//! Short sounds, made on the spot: filtered noise for cards, soft bells for news.

use std::cell::RefCell;

use leptos::{ev, prelude::*};
use spades_ui::{listen, settings};
use wasm_bindgen::JsValue;
use web_sys::{
    AudioBuffer, AudioContext, AudioContextState, AudioNode, AudioScheduledSourceNode,
    BiquadFilterType,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sound {
    Deal,
    Bid,
    Card,
    Collect,
    TrickWon,
    SpadesBroken,
    YourTurn,
    Refused,
    Scored,
    GoodMoment,
    BadMoment,
    Won,
    Lost,
}

thread_local! {
    static SPEAKER: RefCell<Option<Speaker>> = const { RefCell::new(None) };
}

/// Browsers allow sound only once it has been started from a tap or a key.
pub(crate) fn unlock_on_input() {
    // After an app switch iOS can leave a context that says it is running and is silent.
    let stale = StoredValue::new(false);
    listen(ev::visibilitychange, move |_| stale.set_value(true));
    let unlock = move || {
        if untrack(settings).muted {
            return;
        }
        let renew = std::mem::take(&mut *stale.write_value());
        SPEAKER.with_borrow_mut(|speaker| {
            _ = speaker.take_if(|_| renew).map(|old| old.context.close());
            match speaker {
                Some(it) if it.context.state() != AudioContextState::Running => {
                    _ = it.context.resume()
                }
                Some(_) => {}
                None => *speaker = Speaker::new().ok(),
            }
        });
    };
    listen(ev::pointerup, move |_| unlock());
    listen(ev::keydown, move |_| unlock());
}

pub(crate) fn play(sound: Sound) {
    SPEAKER.with_borrow(|speaker| {
        // Sounds queued on a suspended context would all burst out when it resumes.
        if let Some(speaker) = speaker
            && speaker.context.state() == AudioContextState::Running
            && !untrack(settings).muted
        {
            _ = speaker.play(sound);
        }
    });
}

struct Speaker {
    context: AudioContext,
    noise: AudioBuffer,
}

impl Speaker {
    fn new() -> Result<Self, JsValue> {
        const SAMPLES: u32 = 8192;
        let context = AudioContext::new()?;
        let noise = context.create_buffer(1, SAMPLES, 22_050.0)?;
        let samples: Vec<f32> =
            (0..SAMPLES).map(|_| js_sys::Math::random() as f32 * 2.0 - 1.0).collect();
        noise.copy_to_channel(&samples, 0)?;
        Ok(Self { context, noise })
    }

    fn play(&self, sound: Sound) -> Result<(), JsValue> {
        match sound {
            Sound::Deal => {
                (0..9).try_for_each(|n| self.rustle(f64::from(n) * 0.05, 0.05, 3200.0, 0.16))
            }
            Sound::Bid => self.tune(&[587.3], 0.0, 0.14, 0.09),
            Sound::Card => {
                self.rustle(0.0, 0.07, 2000.0, 0.4).and(self.tune(&[150.0], 0.0, 0.06, 0.14))
            }
            Sound::Collect => self.rustle(0.0, 0.26, 1100.0, 0.18),
            Sound::TrickWon => self.tune(&[659.3, 987.8], 0.07, 0.25, 0.06),
            Sound::SpadesBroken => self.tune(&[196.0, 293.7, 392.0], 0.03, 0.5, 0.09),
            Sound::YourTurn => self.tune(&[784.0, 1174.7], 0.11, 0.5, 0.07),
            Sound::Refused => self.tune(&[220.0, 185.0], 0.08, 0.1, 0.1),
            Sound::Scored => self.tune(&[392.0, 523.3, 659.3], 0.09, 0.45, 0.08),
            Sound::GoodMoment => self.tune(&[523.3, 659.3, 784.0, 1046.5], 0.07, 0.6, 0.09),
            Sound::BadMoment => self.tune(&[311.1, 233.1], 0.16, 0.6, 0.1),
            Sound::Won => self.tune(&[392.0, 523.3, 659.3, 784.0, 659.3, 1046.5], 0.12, 0.9, 0.1),
            Sound::Lost => self.tune(&[440.0, 392.0, 329.6, 261.6], 0.19, 0.8, 0.08),
        }
    }

    /// Notes in hertz, `gap` seconds apart.
    fn tune(&self, notes: &[f32], gap: f64, length: f64, volume: f32) -> Result<(), JsValue> {
        notes.iter().enumerate().try_for_each(|(n, &hertz)| {
            let bell = self.context.create_oscillator()?;
            bell.set_type(web_sys::OscillatorType::Triangle);
            bell.frequency().set_value(hertz);
            self.strike(&bell, &bell, n as f64 * gap, length, volume)
        })
    }

    fn rustle(&self, delay: f64, length: f64, hertz: f32, volume: f32) -> Result<(), JsValue> {
        let noise = self.context.create_buffer_source()?;
        noise.set_buffer(Some(&self.noise));
        let band = self.context.create_biquad_filter()?;
        band.set_type(BiquadFilterType::Bandpass);
        band.frequency().set_value(hertz);
        noise.connect_with_audio_node(&band)?;
        self.strike(&noise, &band, delay, length, volume)
    }

    /// Sounds `source`, heard through `output`, with a sharp start and a fading end.
    fn strike(
        &self,
        source: &AudioScheduledSourceNode,
        output: &AudioNode,
        delay: f64,
        length: f64,
        volume: f32,
    ) -> Result<(), JsValue> {
        let start = self.context.current_time() + delay;
        let envelope = self.context.create_gain()?;
        let gain = envelope.gain();
        gain.set_value_at_time(0.0, start)?;
        gain.linear_ramp_to_value_at_time(volume, start + 0.006)?;
        gain.exponential_ramp_to_value_at_time(0.001, start + length)?;
        output
            .connect_with_audio_node(&envelope)?
            .connect_with_audio_node(&self.context.destination())?;
        source.start_with_when(start)?;
        source.stop_with_when(start + length)
    }
}
