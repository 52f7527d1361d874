//! What each conversation was last about, so that "and in 1.31?" has a subject.
//! It holds subjects only, never what was said, and is lost on a restart.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use jiff::{SignedDuration, Timestamp};
use kepbot_data::{Provider, Version};

use crate::parse::{Asks, ReleaseQuery};
use crate::{Channel, Origin};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Subject {
    Kep { key: String, asks: Asks },
    Gate(String),
    Release(ReleaseQuery),
    Upgrade { from: Version },
    Api(Vec<String>),
    Support(Provider),
    Schedule,
}

/// A thread belongs to everyone in it. Outside one, each person has their own subject.
type Conversation = (Channel, String);

#[derive(Debug, Default)]
pub(crate) struct Memory(Mutex<HashMap<Conversation, (Subject, Timestamp)>>);

impl Memory {
    const CAPACITY: usize = 4096;
    const LIFETIME: SignedDuration = SignedDuration::from_hours(24);

    fn conversation(origin: &Origin) -> Conversation {
        (origin.channel.clone(), origin.thread.clone().unwrap_or_else(|| origin.person.clone()))
    }

    pub(crate) fn recall(&self, origin: &Origin, now: Timestamp) -> Option<Subject> {
        let subjects = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (subject, since) = subjects.get(&Self::conversation(origin))?;
        (now.duration_since(*since) < Self::LIFETIME).then(|| subject.clone())
    }

    pub(crate) fn remember(&self, origin: &Origin, subject: Subject, now: Timestamp) {
        let mut subjects = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if subjects.len() >= Self::CAPACITY {
            let mut times: Vec<Timestamp> = subjects.values().map(|(_, since)| *since).collect();
            let median = *times.select_nth_unstable(Self::CAPACITY / 2).1;
            subjects.retain(|_, (_, since)| *since > median);
        }
        subjects.insert(Self::conversation(origin), (subject, now));
    }
}
